# sassdiff baseline. Do not edit: run `sassdiff record`.
name: saxpy(float, float const*, float*, unsigned int)
symbol: _Z5saxpyfPKfPfj
isa: sass
arch: sm_90a
instructions: 19
resources:
  registers: 10
  stack_bytes: 0
  shared_bytes: 0
attributes:
  parameter-bytes: '28'
  stated parameters: 4@0 8@8 8@16 4@24
digest: 946fee11d97bcc19 feb0e4fde9a0b7c2 50d7f544dc2fab25
code: |
  LDC R1, c[0x0][0x28] ; stall 1 write b0
  S2R R0, SR_TID.X ; stall 7 write b1
  S2UR UR4, SR_CTAID.X ; stall 8 write b1
  LDC R7, c[0x0][RZ] ; stall 2 write b1
  IMAD R7, R7, UR4, R0 ; stall 1 wait b1
  ULDC UR4, c[0x0][0x228] ; stall 4 yield
  ISETP.GE.U32.AND P0, PT, R7, UR4, PT ; stall 13 yield
  @P0 EXIT ; stall 5 wait b0
  LDC.64 R2, c[0x0][0x218] ; stall 1 write b0
  ULDC.64 UR4, c[0x0][0x208] ; stall 1
  ULDC UR6, c[0x0][0x210] ; stall 6 yield
  LDC.64 R4, c[0x0][0x220] ; stall 1 write b1
  IMAD.WIDE.U32 R2, R7, 0x4, R2 ; stall 6 yield wait b0
  LDG.E.CONSTANT R2, desc[UR4][R2.64] ; stall 1 write b2
  IMAD.WIDE.U32 R4, R7, 0x4, R4 ; stall 5 yield wait b1
  LDG.E R7, desc[UR4][R4.64] ; stall 2 write b2
  FFMA R7, R2, UR6, R7 ; stall 5 yield wait b2
  STG.E desc[UR4][R4.64], R7 ; stall 1
  EXIT ; stall 5
