# sassdiff baseline. Do not edit: run `sassdiff record`.
name: call(int*)
symbol: _Z4callPi
isa: sass
arch: sm_90a
instructions: 61
resources:
  registers: 26
  stack_bytes: 8
  shared_bytes: 0
attributes:
  parameter-bytes: '8'
  stated parameters: 8@0
digest: b7cb954752d4c854 a6e0190a0b466ffe 212d75bd0d0cf264
code: |
  L1:
  LDC R1, c[0x0][0x28] ; stall 1 write b0
  S2R R3, SR_TID.X ; stall 7 write b1
  LDC.64 R16, c[0x0][0x210] ; stall 1 write b1
  ULDC.64 UR36, c[0x0][0x208] ; stall 1
  VIADD R1, R1, 0xfffffff8 ; stall 2 yield wait b0
  IMAD.WIDE.U32 R16, R3, 0x4, R16 ; stall 5 yield wait b1
  LDG.E R22, desc[UR36][R16.64] ; stall 1 write b2
  ULDC UR4, c[0x0][0x20] ; stall 1
  BSSY B6, `(L3) ; stall 1
  IADD3 R19, P1, R1, UR4, RZ ; stall 1
  ULDC UR4, c[0x0][0x24] ; stall 4 yield
  IMAD.X R18, RZ, RZ, UR4, P1 ; stall 1
  ISETP.GT.AND P0, PT, R22, RZ, PT ; stall 13 yield wait b2
  @P0 BRA `(L2) ; stall 5
  MOV R2, 0x8 (*data slot of &__assertfail()*) ; stall 1
  ULDC.64 UR4, c[0x4][0x18] (*data &"start > 0"*) ; stall 1
  ULDC.64 UR6, c[0x4][0x10] (*data &"void call(int \x2a)"*) ; stall 1
  IMAD.U32 R4, RZ, RZ, UR4 ; stall 1
  MOV R5, UR5 ; stall 1
  ULDC.64 UR4, c[0x4][0x20] (*assert call.cu*) ; stall 1
  LDC.64 R2, c[0x4][R2] (*data &__assertfail()*) ; stall 1 write b0
  IMAD.U32 R6, RZ, RZ, UR4 ; stall 1
  MOV R11, UR7 ; stall 1
  IMAD.U32 R7, RZ, RZ, UR5 ; stall 2
  IMAD.U32 R10, RZ, RZ, UR6 ; stall 2 yield
  IMAD.MOV.U32 R8, RZ, RZ, 0x9 (*assert*) ; stall 2
  IMAD.MOV.U32 R12, RZ, RZ, 0x1 ; stall 2
  IMAD.MOV.U32 R13, RZ, RZ, RZ ; stall 7 yield
  LEPC R20, `(L2) ; stall 7 yield
  CALL.ABS.NOINC R2 (*calls __assertfail()*) ; stall 5 wait b0
  L2:
  BSYNC B6 ; stall 5
  L3:
  MOV R0, R22 ; stall 2
  MOV R2, `(L4) ; stall 7 yield
  CALL.REL.NOINC `(L8) ; stall 5
  L4:
  IMAD.MOV.U32 R0, RZ, RZ, R23 ; stall 1
  MOV R2, `(L5) ; stall 7 yield
  CALL.REL.NOINC `(L8) ; stall 5
  L5:
  ISETP.NE.AND P0, PT, R23, 0x1, PT ; stall 1
  BSSY B6, `(L7) ; stall 12 yield
  @P0 BRA `(L6) ; stall 5
  MOV R0, 0x0 (*data slot of &vprintf()*) ; stall 1
  STL [R1], R22 ; stall 1 read b0
  ULDC.64 UR4, c[0x4][0x28] (*data &"%d is done\n"*) ; stall 1
  IMAD.MOV.U32 R6, RZ, RZ, R19 ; stall 1
  LDC.64 R2, c[0x4][R0] (*data &vprintf()*) ; stall 1 write b1 read b0
  IMAD.U32 R4, RZ, RZ, UR4 ; stall 1
  MOV R5, UR5 ; stall 1
  IMAD.MOV.U32 R7, RZ, RZ, R18 ; stall 7 yield
  LEPC R20, `(L6) ; stall 7 yield
  CALL.ABS.NOINC R2 (*calls vprintf()*) ; stall 5 wait b0,b1
  L6:
  BSYNC B6 ; stall 5
  L7:
  STG.E desc[UR36][R16.64], R23 ; stall 1
  EXIT ; stall 5
  L8:
  LOP3.LUT R3, R0, 0x1, RZ, 0xc0, !PT ; stall 4 yield
  ISETP.NE.U32.AND P0, PT, R3, 0x1, PT ; stall 1
  IMAD.MOV.U32 R3, RZ, RZ, 0x0 ; stall 12 yield
  @!P0 MOV R23, 0x3 ; stall 5 yield
  @!P0 IMAD R23, R0.reuse, R23, 0x1 ; stall 1
  @P0 LEA.HI R0, R0, R0, RZ, 0x1 ; stall 4 yield
  @P0 SHF.R.S32.HI R23, RZ, 0x1, R0 ; stall 1
  RET.REL.NODEC R2 `(L1) ; stall 6
