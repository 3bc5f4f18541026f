// The standard utility types, in the subset of TypeScript that the evaluator knows.
type Partial<T> = { [K in keyof T]?: T[K] }
type Required<T> = { [K in keyof T]-?: T[K] }
type Readonly<T> = T
type NoInfer<T> = T
type OmitThisParameter<T> = T
type Pick<T, Keys> = { [K in Keys]: T[K] }
type Omit<T, Keys> = { [K in keyof T as K extends Keys ? never : K]: T[K] }
type Record<Keys, T> = { [K in Keys]: T }
type Exclude<T, Unwanted> = T extends Unwanted ? never : T
type Extract<T, Wanted> = T extends Wanted ? T : never
type NonNullable<T> = T extends null | undefined ? never : T
type Parameters<F> = F extends (...list: infer List) => any ? List : never
type ReturnType<F> = F extends (...list: any) => infer Result ? Result : never
type ConstructorParameters<F> = F extends new (...list: infer List) => any ? List : never
type InstanceType<F> = F extends new (...list: any) => infer Instance ? Instance : never
type Awaited<T> = T extends Promise<infer Value> ? Awaited<Value> : T
type Array<T> = T[]
type ReadonlyArray<T> = T[]
type ReadonlyMap<K, V> = Map<K, V>
type ReadonlySet<T> = Set<T>
type PromiseLike<T> = Promise<T>
type PropertyKey = string | number | symbol
type String = string
type Number = number
type Boolean = boolean
type Symbol = symbol
