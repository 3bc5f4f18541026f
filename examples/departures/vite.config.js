import { defineConfig } from 'vite'
import vue from 'vuelo'

export default defineConfig({ plugins: [vue()] })
