# sassdiff baseline. Do not edit: run `sassdiff record`.
name: void gemm<16>(float const*, float const*, float*, int)
symbol: _Z4gemmILi16EEvPKfS1_Pfi
isa: sass
arch: sm_90a
instructions: 83
resources:
  registers: 32
  stack_bytes: 0
  shared_bytes: 2048
  block_size: 256
attributes:
  max-threads: 256x1x1
  parameter-bytes: '28'
  stated parameters: 8@0 8@8 8@16 4@24
digest: bcaa39c782ea8ad4 6218f92dca95bdaf 62a29eb8b285d3b4
code: |
  LDC R1, c[0x0][0x28] ; stall 1 write b0
  S2R R17, SR_CTAID.Y ; stall 7 write b1
  LDC R0, c[0x0][0x228] ; stall 1 write b2
  ULDC.64 UR8, c[0x0][0x208] ; stall 1
  HFMA2.MMA R7, -RZ, RZ, 0, 0 ; stall 1
  S2R R21, SR_TID.Y ; stall 1 write b1
  S2R R4, SR_CTAID.X ; stall 4 write b3
  LDC.64 R14, c[0x0][0x220] ; stall 1 write b4
  S2R R5, SR_TID.X ; stall 1 write b3
  ISETP.GE.AND P0, PT, R0, 0x1, PT ; stall 2 yield wait b2
  LEA R17, R17, R21, 0x4 ; stall 2 wait b1
  LEA R2, R4, R5, 0x4 ; stall 5 yield wait b3
  IMAD R3, R17, R0, R2 ; stall 4 yield
  IMAD.WIDE R14, R3, 0x4, R14 ; stall 1 wait b4
  @!P0 BRA `(L2) ; stall 6 wait b0
  S2UR UR6, SR_CgaCtaId ; stall 1 write b0
  UMOV UR4, 0x400 ; stall 1
  IMAD R19, R21, R0.reuse, R5.reuse ; stall 1
  UIADD3 UR5, UR4, 0x400, URZ ; stall 1
  IMAD R17, R17, R0, R5 ; stall 1
  MOV R7, RZ ; stall 2
  LEA R19, R4, R19, 0x4 ; stall 1
  LDC.64 R12, c[0x0][0x210] ; stall 8 write b1
  LDC.64 R2, c[0x0][0x218] ; stall 1 write b2
  ULEA UR4, UR6, UR4, 0x18 ; stall 2 yield wait b0
  ULEA UR5, UR6, UR5, 0x18 ; stall 4 yield
  LEA R18, R21.reuse, UR4, 0x6 ; stall 1
  UMOV UR4, URZ ; stall 1
  LEA R21, R21, UR5, 0x6 ; stall 2
  LEA R20, R5.reuse, R18, 0x2 ; stall 2
  LEA R21, R5.reuse, R21, 0x2 ; stall 2
  LEA R16, R5, UR5, 0x2 ; stall 7 yield
  L1:
  IMAD.WIDE.U32 R4, R17, 0x4, R12 ; stall 4 yield wait b1
  IMAD.WIDE.U32 R26, R19, 0x4, R2 ; stall 1 wait b2
  LDG.E R29, desc[UR8][R4.64] ; stall 5 write b2
  LDG.E R26, desc[UR8][R26.64] ; stall 1 write b3
  UIADD3 UR4, UR4, 0x10, URZ ; stall 1
  IADD3 R17, R17, 0x10, RZ ; stall 2
  LEA R19, R0, R19, 0x4 ; stall 3 yield
  ISETP.LE.AND P0, PT, R0, UR4, PT ; stall 1
  STS [R20], R29 ; stall 4 wait b2
  STS [R21], R26 ; stall 1 wait b3
  BAR.SYNC.DEFER_BLOCKING 0x0 ; stall 6
  LDS R6, [R16] ; stall 4
  LDS.128 R8, [R18] ; stall 4 write b0
  LDS R22, [R16+0x40] ; stall 4 write b1
  LDS R23, [R16+0x80] ; stall 4 write b2
  LDS R24, [R16+0xc0] ; stall 4 write b3
  LDS R25, [R16+0x100] ; stall 4
  LDS R26, [R16+0x1c0] ; stall 1
  FFMA R8, R6, R8, R7 ; stall 3 yield wait b0
  LDS.128 R4, [R18+0x10] ; stall 1 write b0
  FFMA R8, R22, R9, R8 ; stall 3 yield wait b1
  LDS R22, [R16+0x140] ; stall 1 write b1
  FFMA R9, R23, R10, R8 ; stall 3 yield wait b2
  LDS R23, [R16+0x180] ; stall 1 write b2
  FFMA R24, R24, R11, R9 ; stall 3 yield wait b3
  LDS.128 R8, [R18+0x20] ; stall 1
  FFMA R27, R25, R4, R24 ; stall 3 yield wait b0
  LDS R25, [R16+0x200] ; stall 1 write b0
  FFMA R22, R22, R5, R27 ; stall 3 yield wait b1
  LDS R24, [R16+0x240] ; stall 1 write b1
  FFMA R5, R23, R6, R22 ; stall 3 yield wait b2
  LDS R23, [R16+0x280] ; stall 1 write b2
  FFMA R26, R26, R7, R5 ; stall 3 yield
  LDS R22, [R16+0x2c0] ; stall 4 write b3
  LDS.128 R4, [R18+0x30] ; stall 1
  FFMA R27, R25, R8, R26 ; stall 3 yield wait b0
  LDS R25, [R16+0x300] ; stall 1 write b0
  FFMA R24, R24, R9, R27 ; stall 3 yield wait b1
  LDS R27, [R16+0x340] ; stall 1 write b1
  FFMA R23, R23, R10, R24 ; stall 3 yield wait b2
  LDS R9, [R16+0x380] ; stall 1 write b2
  FFMA R22, R22, R11, R23 ; stall 3 yield wait b3
  LDS R8, [R16+0x3c0] ; stall 1 write b3
  FFMA R4, R25, R4, R22 ; stall 4 yield wait b0
  FFMA R4, R27, R5, R4 ; stall 4 yield wait b1
  FFMA R9, R9, R6, R4 ; stall 4 yield wait b2
  FFMA R7, R8, R7, R9 ; stall 1 wait b3
  BAR.SYNC.DEFER_BLOCKING 0x0 ; stall 6
  @!P0 BRA `(L1) ; stall 5
  L2:
  STG.E desc[UR8][R14.64], R7 ; stall 1
  EXIT ; stall 5
