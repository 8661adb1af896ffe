# sassdiff baseline. Do not edit: run `sassdiff record`.
name: reduce(float const*, float*, int)
symbol: _Z6reducePKfPfi
isa: sass
arch: sm_90a
instructions: 67
resources:
  registers: 12
  stack_bytes: 0
  shared_bytes: 128
attributes:
  parameter-bytes: '20'
  stated parameters: 8@0 8@8 4@16
digest: b191f03342683d09 181e2d33d5ecb4f4 7fe539f2ed277d69
code: |
  LDC R1, c[0x0][0x28] ; stall 1 write b0
  S2R R3, SR_CTAID.X ; stall 1 write b1
  ULDC UR5, c[0x0][0x0] ; stall 1
  ULDC UR4, c[0x0][0x220] ; stall 1
  ULDC.64 UR6, c[0x0][0x208] ; stall 1
  S2R R0, SR_TID.X ; stall 1 write b1
  BSSY B0, `(L3) ; stall 1
  HFMA2.MMA R6, -RZ, RZ, 0, 0 ; stall 1
  IMAD R2, R3, UR5, R0 ; stall 5 yield wait b1
  ISETP.GE.AND P0, PT, R2, UR4, PT ; stall 13 yield
  @P0 BRA `(L2) ; stall 5 wait b0
  LDC R8, c[0x0][0xc] ; stall 1 write b0
  MOV R7, R2 ; stall 1
  IMAD.MOV.U32 R6, RZ, RZ, RZ ; stall 6 yield
  LDC.64 R4, c[0x0][0x210] ; stall 1 write b1
  IMAD R8, R8, UR5, RZ ; stall 7 yield wait b0
  L1:
  IMAD.WIDE R2, R7, 0x4, R4 ; stall 6 yield wait b1
  LDG.E R3, desc[UR6][R2.64] ; stall 1 write b2
  IADD3 R7, R8, R7, RZ ; stall 4 yield
  ISETP.GE.AND P0, PT, R7, UR4, PT ; stall 1
  FADD R6, R3, R6 ; stall 12 yield wait b2
  @!P0 BRA `(L1) ; stall 5
  L2:
  BSYNC B0 ; stall 5
  L3:
  SHFL.DOWN PT, R3, R6, 0x10, 0x1f ; stall 1 write b0
  LOP3.LUT P0, RZ, R0.reuse, 0x1f, RZ, 0xc0, !PT ; stall 2
  ISETP.GT.U32.AND P1, PT, R0, 0x1f, PT ; stall 11 yield
  @!P0 S2R R9, SR_CgaCtaId ; stall 1 write b1
  @!P0 MOV R8, 0x400 ; stall 1
  FADD R3, R3, R6 ; stall 1 wait b0
  @!P0 SHF.R.U32.HI R6, RZ, 0x3, R0 ; stall 4 yield
  SHFL.DOWN PT, R2, R3, 0x8, 0x1f ; stall 1 write b0
  @!P0 LOP3.LUT R6, R6, 0x1ffffffc, RZ, 0xc0, !PT ; stall 1
  FADD R2, R3, R2 ; stall 1 wait b0
  @!P0 LEA R3, R9, R8, 0x18 ; stall 4 yield wait b1
  SHFL.DOWN PT, R5, R2, 0x4, 0x1f ; stall 1 write b0
  @!P0 IMAD.IADD R3, R6, 0x1, R3 ; stall 2
  FADD R5, R2, R5 ; stall 5 yield wait b0
  SHFL.DOWN PT, R4, R5, 0x2, 0x1f ; stall 2 write b0
  FADD R4, R5, R4 ; stall 5 yield wait b0
  SHFL.DOWN PT, R7, R4, 0x1, 0x1f ; stall 2 write b0
  FADD R2, R4, R7 ; stall 5 yield wait b0
  @!P0 STS [R3], R2 ; stall 1 read b0
  BAR.SYNC.DEFER_BLOCKING 0x0 ; stall 6
  @P1 EXIT ; stall 5
  USHF.R.U32.HI UR4, URZ, 0x5, UR5 ; stall 6 yield
  ISETP.GE.U32.AND P0, PT, R0, UR4, PT ; stall 13 yield
  @!P0 S2R R3, SR_CgaCtaId ; stall 1 write b0 wait b0
  @!P0 MOV R2, 0x400 ; stall 4 yield
  @!P0 LEA R3, R3, R2, 0x18 ; stall 2 wait b0
  MOV R2, RZ ; stall 2
  @!P0 LEA R3, R0, R3, 0x2 ; stall 5 yield
  @!P0 LDS R2, [R3] ; stall 1 write b0
  ISETP.NE.AND P0, PT, R0, RZ, PT ; stall 3 yield
  SHFL.DOWN PT, R5, R2, 0x10, 0x1f ; stall 2 write b0 wait b0
  FADD R5, R5, R2 ; stall 5 yield wait b0
  SHFL.DOWN PT, R4, R5, 0x8, 0x1f ; stall 2 write b0
  FADD R4, R5, R4 ; stall 5 yield wait b0
  SHFL.DOWN PT, R7, R4, 0x4, 0x1f ; stall 2 write b0
  FADD R7, R4, R7 ; stall 5 yield wait b0
  SHFL.DOWN PT, R6, R7, 0x2, 0x1f ; stall 2 write b0
  FADD R6, R7, R6 ; stall 5 yield wait b0
  SHFL.DOWN PT, R9, R6, 0x1, 0x1f ; stall 1 write b1 read b0
  @P0 EXIT ; stall 5
  LDC.64 R2, c[0x0][0x218] ; stall 1 write b2
  FADD R9, R6, R9 ; stall 5 yield wait b1
  REDG.E.ADD.F32.FTZ.RN.STRONG.GPU desc[UR6][R2.64], R9 ; stall 1 wait b2
  EXIT ; stall 5
