# sassdiff baseline. Do not edit: run `sassdiff record`.
name: doubles(double const*, float const*, double*)
symbol: _Z7doublesPKdPKfPd
isa: sass
arch: sm_90a
instructions: 128
resources:
  registers: 25
  stack_bytes: 0
  shared_bytes: 0
attributes:
  parameter-bytes: '24'
  stated parameters: 8@0 8@8 8@16
digest: 88366202a143eb25 84f4443c87f24b95 1b57f60651e8338c
code: |
  L1:
  LDC R1, c[0x0][0x28] ; stall 1 write b0
  S2R R0, SR_TID.X ; stall 7 write b1
  LDC.64 R2, c[0x0][0x210] ; stall 1 write b1
  ULDC.64 UR4, c[0x0][0x208] ; stall 7 yield
  LDC.64 R8, c[0x0][0x218] ; stall 1 write b2
  IMAD.WIDE.U32 R2, R0, 0x8, R2 ; stall 6 yield wait b1
  LDG.E.64 R2, desc[UR4][R2.64] ; stall 1 write b3
  IMAD.WIDE.U32 R8, R0, 0x4, R8 ; stall 5 yield wait b2
  LDG.E R14, desc[UR4][R8.64] ; stall 1 write b2
  I2F.F64.U32 R4, R0 ; stall 1 write b3
  IMAD.MOV.U32 R10, RZ, RZ, 0x1 ; stall 1
  BSSY B0, `(L3) ; stall 1
  DADD R4, R2, R4 ; stall 6 yield wait b3
  MUFU.RCP64H R11, R5 ; stall 2 write b1
  DFMA R6, -R4, R10, 1 ; stall 8 yield wait b1
  DFMA R12, R6, R6, R6 ; stall 2
  F2F.F64.F32 R6, R14 ; stall 6 write b1 wait b2
  DFMA R12, R10, R12, R10 ; stall 8 yield
  DFMA R10, -R4, R12, 1 ; stall 2
  DFMA R6, R2, R2, R6 ; stall 6 yield wait b1
  DFMA R10, R12, R10, R12 ; stall 4 yield
  FSETP.GEU.AND P1, PT, |R7|, 6.5827683646048100446e-37, PT ; stall 4 yield
  DMUL R2, R6, R10 ; stall 8 yield
  DFMA R8, -R4, R2, R6 ; stall 8 yield
  DFMA R2, R10, R8, R2 ; stall 10 yield
  FFMA R8, RZ, R5, R3 ; stall 5 yield
  FSETP.GT.AND P0, PT, |R8|, 1.469367938527859385e-39, PT ; stall 13 yield
  @P0 BRA P1, `(L2) ; stall 5 wait b0
  MOV R10, `(L2) ; stall 7 yield
  CALL.REL.NOINC `(L4) ; stall 5
  L2:
  BSYNC B0 ; stall 5
  L3:
  LDC.64 R4, c[0x0][0x220] ; stall 2 write b0
  IMAD.WIDE.U32 R4, R0, 0x8, R4 ; stall 5 yield wait b0
  STG.E.64 desc[UR4][R4.64], R2 ; stall 1
  EXIT ; stall 5
  L4:
  FSETP.GEU.AND P0, PT, |R5|.reuse, 1.469367938527859385e-39, PT ; stall 1
  IMAD.MOV.U32 R16, RZ, RZ, 0x1 ; stall 1
  LOP3.LUT R2, R5, 0x800fffff, RZ, 0xc0, !PT ; stall 1
  BSSY B1, `(L9) ; stall 1
  FSETP.GEU.AND P2, PT, |R7|.reuse, 1.469367938527859385e-39, PT ; stall 2
  LOP3.LUT R3, R2, 0x3ff00000, RZ, 0xfc, !PT ; stall 1
  IMAD.MOV.U32 R2, RZ, RZ, R4 ; stall 1
  LOP3.LUT R11, R7, 0x7ff00000, RZ, 0xc0, !PT ; stall 2
  LOP3.LUT R14, R5, 0x7ff00000, RZ, 0xc0, !PT ; stall 3 yield
  @!P0 DMUL R2, R4, 8.98846567431157953865e+307 ; stall 1
  ISETP.GE.U32.AND P1, PT, R11, R14, PT ; stall 3 yield
  @!P2 LOP3.LUT R12, R5, 0x7ff00000, RZ, 0xc0, !PT ; stall 1
  @!P2 IMAD.MOV.U32 R18, RZ, RZ, RZ ; stall 1
  MUFU.RCP64H R17, R3 ; stall 2 write b0
  @!P2 ISETP.GE.U32.AND P3, PT, R11, R12, PT ; stall 1
  IMAD.MOV.U32 R12, RZ, RZ, 0x1ca00000 ; stall 5 yield
  @!P2 SEL R13, R12, 0x63400000, !P3 ; stall 4 yield
  @!P2 LOP3.LUT R13, R13, 0x80000000, R7, 0xf8, !PT ; stall 4 yield
  @!P2 LOP3.LUT R19, R13, 0x100000, RZ, 0xfc, !PT ; stall 1
  DFMA R8, R16, -R2, 1 ; stall 8 yield wait b0
  DFMA R8, R8, R8, R8 ; stall 8 yield
  DFMA R16, R16, R8, R16 ; stall 1
  SEL R9, R12, 0x63400000, !P1 ; stall 1
  IMAD.MOV.U32 R8, RZ, RZ, R6 ; stall 3 yield
  LOP3.LUT R9, R9, 0x800fffff, R7, 0xf8, !PT ; stall 3 yield
  DFMA R20, R16, -R2, 1 ; stall 3 yield
  @!P2 DFMA R8, R8, 2, -R18 ; stall 5 yield
  DFMA R16, R16, R20, R16 ; stall 1
  IMAD.MOV.U32 R21, RZ, RZ, R11 ; stall 2
  IMAD.MOV.U32 R20, RZ, RZ, R14 ; stall 1
  @!P0 LOP3.LUT R20, R3, 0x7ff00000, RZ, 0xc0, !PT ; stall 2
  @!P2 LOP3.LUT R21, R9, 0x7ff00000, RZ, 0xc0, !PT ; stall 2
  DMUL R18, R16, R8 ; stall 1
  VIADD R22, R20, 0xffffffff ; stall 2
  VIADD R13, R21, 0xffffffff ; stall 5 yield
  DFMA R14, R18, -R2, R8 ; stall 1
  ISETP.GT.U32.AND P0, PT, R13, 0x7feffffe, PT ; stall 4 yield
  ISETP.GT.U32.OR P0, PT, R22, 0x7feffffe, P0 ; stall 3 yield
  DFMA R14, R16, R14, R18 ; stall 10 yield
  @P0 BRA `(L5) ; stall 5
  LOP3.LUT R16, R5, 0x7ff00000, RZ, 0xc0, !PT ; stall 4 yield
  VIADDMNMX R6, R11.reuse, -R16.reuse, 0xb9600000, !PT ; stall 2
  ISETP.GE.U32.AND P0, PT, R11, R16, PT ; stall 2
  VIMNMX R6, R6, 0x46a00000, PT ; stall 2
  SEL R11, R12, 0x63400000, !P0 ; stall 5 yield
  IMAD.IADD R11, R6, 0x1, -R11 ; stall 2
  IMAD.MOV.U32 R6, RZ, RZ, RZ ; stall 2
  VIADD R7, R11, 0x7fe00000 ; stall 6 yield
  DMUL R12, R14, R6 ; stall 10 yield
  FSETP.GTU.AND P0, PT, |R13|, 1.469367938527859385e-39, PT ; stall 13 yield
  @P0 BRA `(L8) ; stall 5
  DFMA R2, R14, -R2, R8 ; stall 1
  IMAD.MOV.U32 R6, RZ, RZ, RZ ; stall 9 yield
  FSETP.NEU.AND P0, PT, R3.reuse, RZ, PT ; stall 2
  LOP3.LUT R5, R3, 0x80000000, R5, 0x48, !PT ; stall 4 yield
  LOP3.LUT R7, R5, R7, RZ, 0xfc, !PT ; stall 7 yield
  @!P0 BRA `(L8) ; stall 5
  IMAD.MOV R3, RZ, RZ, -R11 ; stall 1
  DMUL.RP R6, R14, R6 ; stall 1
  IMAD.MOV.U32 R2, RZ, RZ, RZ ; stall 1
  IADD3 R11, -R11, -0x43300000, RZ ; stall 5 yield
  DFMA R2, R12, -R2, R14 ; stall 3 yield
  LOP3.LUT R5, R7, R5, RZ, 0x3c, !PT ; stall 7 yield
  FSETP.NEU.AND P0, PT, |R3|, R11, PT ; stall 4 yield
  FSEL R12, R6, R12, !P0 ; stall 2
  FSEL R13, R5, R13, !P0 ; stall 1
  BRA `(L8) ; stall 6
  L5:
  DSETP.NAN.AND P0, PT, R6, R6, PT ; stall 14 yield
  @P0 BRA `(L7) ; stall 5
  DSETP.NAN.AND P0, PT, R4, R4, PT ; stall 14 yield
  @P0 BRA `(L6) ; stall 5
  ISETP.NE.AND P0, PT, R21, R20, PT ; stall 1
  IMAD.MOV.U32 R12, RZ, RZ, 0x0 ; stall 2
  IMAD.MOV.U32 R13, RZ, RZ, -0x80000 ; stall 10 yield
  @!P0 BRA `(L8) ; stall 5
  ISETP.NE.AND P0, PT, R21, 0x7ff00000, PT ; stall 2
  LOP3.LUT R13, R7, 0x80000000, R5, 0x48, !PT ; stall 2
  ISETP.EQ.OR P0, PT, R20, RZ, !P0 ; stall 13 yield
  @P0 LOP3.LUT R2, R13, 0x7ff00000, RZ, 0xfc, !PT ; stall 1
  @!P0 IMAD.MOV.U32 R12, RZ, RZ, RZ ; stall 2
  @P0 IMAD.MOV.U32 R12, RZ, RZ, RZ ; stall 2
  @P0 IMAD.MOV.U32 R13, RZ, RZ, R2 ; stall 1
  BRA `(L8) ; stall 6
  L6:
  LOP3.LUT R13, R5, 0x80000, RZ, 0xfc, !PT ; stall 1
  IMAD.MOV.U32 R12, RZ, RZ, R4 ; stall 1
  BRA `(L8) ; stall 6
  L7:
  LOP3.LUT R13, R7, 0x80000, RZ, 0xfc, !PT ; stall 1
  IMAD.MOV.U32 R12, RZ, RZ, R6 ; stall 7 yield
  L8:
  BSYNC B1 ; stall 5
  L9:
  IMAD.MOV.U32 R11, RZ, RZ, 0x0 ; stall 2
  IMAD.MOV.U32 R2, RZ, RZ, R12 ; stall 2
  IMAD.MOV.U32 R3, RZ, RZ, R13 ; stall 1
  RET.REL.NODEC R10 `(L1) ; stall 6
