export type Status = 'on time' | 'boarding' | 'delayed'

export interface Flight {
  code: string
  city: string
  time: string
  gate: string
  status: Status
}

export const flights: Flight[] = [
  { code: 'VU 101', city: 'Lisboa', time: '09:05', gate: 'A2', status: 'boarding' },
  { code: 'VU 214', city: 'Tōkyō', time: '09:40', gate: 'C7', status: 'on time' },
  { code: 'VU 330', city: 'Reykjavík', time: '10:15', gate: 'B1', status: 'delayed' },
  { code: 'VU 452', city: 'São Paulo', time: '11:00', gate: 'C3', status: 'on time' },
  { code: 'VU 578', city: 'Nairobi', time: '11:35', gate: 'A9', status: 'on time' },
]
