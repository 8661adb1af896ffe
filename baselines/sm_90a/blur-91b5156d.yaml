# sassdiff baseline. Do not edit: run `sassdiff record`.
name: blur(unsigned long long, unsigned long long, float4*, int)
symbol: _Z4bluryyP6float4i
isa: sass
arch: sm_90a
instructions: 30
resources:
  registers: 19
  stack_bytes: 0
  shared_bytes: 0
attributes:
  parameter-bytes: '28'
  stated parameters: 8@0 8@8 8@16 4@24
digest: 162cb59484852446 c2765de587dfa21e eb0ce4cd685a8d3a
code: |
  LDC R1, c[0x0][0x28] ; stall 1
  S2R R3, SR_TID.X ; stall 7 write b0
  S2UR UR4, SR_CTAID.X ; stall 1 write b0
  HFMA2.MMA R16, -RZ, RZ, -3, 0 ; stall 1
  ULDC UR6, c[0x0][0x218] ; stall 1
  UMOV UR7, URZ ; stall 1
  UMOV UR5, URZ ; stall 4 yield
  LDC R0, c[0x0][RZ] ; stall 8 write b0
  S2UR UR8, SR_CTAID.Y ; stall 1 write b1
  IMAD R0, R0, UR4, R3 ; stall 1 wait b0
  ULDC UR4, c[0x0][0x210] ; stall 4 yield
  IADD3 R2, R0, 0x1, RZ ; stall 2
  I2FP.F32.S32 R4, R0 ; stall 2
  I2FP.F32.S32 R5, UR8 ; stall 2 wait b1
  I2FP.F32.S32 R8, R2 ; stall 2
  MOV R9, R5 ; stall 1
  TLD.LZ RZ, R12, R0, UR6, 0x0, 1D, 0x1 ; stall 1
  TEX.LL R6, R4, R4, R16, UR4, 0x0, 2D ; stall 4
  TEX.LL R10, R8, R8, R16, UR4, 0x0, 2D ; stall 1 write b5
  LDC R13, c[0x0][0x228] ; stall 8 write b0
  LDC.64 R2, c[0x0][0x220] ; stall 1 write b1
  ULDC.64 UR4, c[0x0][0x208] ; stall 1
  IMAD R13, R13, UR8, R0 ; stall 4 yield wait b0
  IMAD.WIDE R2, R13, 0x10, R2 ; stall 4 yield wait b1
  FFMA R15, R7, R12.reuse, R11 ; stall 1 wait b5
  FFMA R14, R6, R12.reuse, R10 ; stall 1
  FFMA R13, R5, R12.reuse, R9 ; stall 1
  FFMA R12, R4, R12, R8 ; stall 5 yield
  STG.E.128 desc[UR4][R2.64], R12 ; stall 1
  EXIT ; stall 5
