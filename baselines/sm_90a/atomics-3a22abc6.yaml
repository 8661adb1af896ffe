# sassdiff baseline. Do not edit: run `sassdiff record`.
name: atomics(unsigned char const*, unsigned int*, unsigned long long*)
symbol: _Z7atomicsPKhPjPy
isa: sass
arch: sm_90a
instructions: 40
resources:
  registers: 14
  stack_bytes: 0
  shared_bytes: 1024
attributes:
  parameter-bytes: '24'
  stated parameters: 8@0 8@8 8@16
digest: 1fcb0ddd69c2d062 0f77584eb808368e 4008a00bd556b198
code: |
  LDC R1, c[0x0][0x28] ; stall 1 write b0
  S2R R11, SR_TID.X ; stall 7 write b1
  S2UR UR5, SR_CgaCtaId ; stall 1 write b2
  UMOV UR4, 0x400 ; stall 1
  ULDC.64 UR6, c[0x0][0x210] ; stall 1
  S2R R6, SR_CTAID.X ; stall 5 write b3
  LDC.64 R2, c[0x0][0x218] ; stall 1 write b4
  ULEA UR4, UR5, UR4, 0x18 ; stall 6 yield wait b2
  LEA R0, R11, UR4, 0x2 ; stall 1 wait b1
  IMAD R6, R6, 0x100, R11 ; stall 4 yield wait b3
  STS [R0], RZ ; stall 1
  BAR.SYNC.DEFER_BLOCKING 0x0 ; stall 1
  IADD3 R6, P0, R6, UR6, RZ ; stall 5 yield
  IMAD.X R7, RZ, RZ, UR7, P0 ; stall 1
  ULDC.64 UR6, c[0x0][0x208] ; stall 4 yield
  LDG.E.U8 R6, desc[UR6][R6.64] ; stall 1 write b2
  IMAD.WIDE.U32 R2, R11, 0x4, R2 ; stall 1 wait b4
  LDC.64 R4, c[0x0][0x220] ; stall 1 write b1
  LEA R8, R6, UR4, 0x2 ; stall 5 yield wait b2
  ATOMS.POPC.INC.32 RZ, [R8+URZ] ; stall 2
  BAR.SYNC.DEFER_BLOCKING 0x0 ; stall 6
  LDS R9, [R0] ; stall 4 write b2
  ATOMG.E.ADD.STRONG.GPU PT, R10, desc[UR6][R2.64], R9 ; stall 1 write b2 wait b2
  MEMBAR.SC.GPU ; stall 6
  ERRBAR ; stall 0 yield
  CGAERRBAR ; stall 6
  CCTL.IVALL ; stall 4
  LDG.E.64 R2, desc[UR6][R4.64] ; stall 2 write b2 wait b1
  ISETP.GE.U32.AND P0, PT, R2, R10, PT ; stall 4 yield wait b2
  ISETP.GE.U32.AND.EX P0, PT, R3, RZ, PT, P0 ; stall 13 yield
  @P0 EXIT ; stall 5 wait b0
  IMAD.MOV.U32 R11, RZ, RZ, RZ ; stall 7 yield
  L1:
  IMAD.MOV.U32 R8, RZ, RZ, R2 ; stall 1
  YIELD ; stall 5
  IMAD.MOV.U32 R9, RZ, RZ, R3 ; stall 5 yield
  ATOMG.E.CAS.64.STRONG.GPU PT, R2, [R4], R8, R10 ; stall 2 write b2
  ISETP.GE.U32.AND P0, PT, R2, R10, PT ; stall 4 yield wait b2
  ISETP.GE.U32.AND.EX P0, PT, R3, RZ, PT, P0 ; stall 13 yield
  @!P0 BRA `(L1) ; stall 5
  EXIT ; stall 5
