# sassdiff baseline. Do not edit: run `sassdiff record`.
name: interpret(int const*, int, float*)
symbol: _Z9interpretPKiiPf
isa: sass
arch: sm_90a
instructions: 94
resources:
  registers: 12
  stack_bytes: 0
  shared_bytes: 0
attributes:
  parameter-bytes: '24'
  stated parameters: 8@0 4@8 8@16
digest: 5367cdf03a459713 fd9455ca9f3ba7bc aa42f170eebc1bdd
code: |
  LDC R1, c[0x0][0x28] ; stall 1 write b0
  S2R R5, SR_TID.X ; stall 7 write b1
  LDC R0, c[0x0][0x218] ; stall 1 write b2
  ULDC.64 UR8, c[0x0][0x208] ; stall 7 yield
  LDC.64 R2, c[0x0][0x220] ; stall 1 write b1
  ISETP.GE.AND P0, PT, R0, 0x1, PT ; stall 1 wait b2
  IMAD.WIDE.U32 R2, R5, 0x4, R2 ; stall 5 yield wait b1
  LDG.E R5, desc[UR8][R2.64] ; stall 7 write b5 read b1
  @!P0 BRA `(L16) ; stall 5 wait b0
  LDC R4, c[0x0][0x218] ; stall 1 write b0
  ULDC.64 UR6, c[0x0][0x220] ; stall 1
  UMOV UR4, URZ ; stall 1
  UIADD3 UR5, UP0, UR6, 0x90, URZ ; stall 1
  ULDC.64 UR10, c[0x0][0x210] ; stall 3 yield
  UIADD3.X UR6, URZ, UR7, URZ, UP0, !UPT ; stall 12 yield
  L1:
  IMAD.U32 R6, RZ, RZ, UR10 ; stall 2 wait b2,b3
  IMAD.U32 R7, RZ, RZ, UR11 ; stall 5 yield
  LDG.E R9, desc[UR8][R6.64] ; stall 1 write b2
  UIADD3 UR4, UR4, 0x1, URZ ; stall 6 yield
  ISETP.LE.AND P0, PT, R4, UR4, PT ; stall 2 wait b0
  ISETP.GT.AND P1, PT, R9, 0x4, PT ; stall 13 yield wait b2
  @P1 BRA `(L8) ; stall 5 wait b4
  ISETP.GT.AND P1, PT, R9, 0x1, PT ; stall 13 yield
  @P1 BRA `(L4) ; stall 5
  VIMNMX.U32 R0, R9, 0x2, PT ; stall 4 yield
  SHF.L.U32 R0, R0, 0x2, RZ ; stall 4 yield
  LDC R6, c[0x2][R0+0x1c] (*data jump table*) ; stall 2 write b0
  SHF.R.S32.HI R7, RZ, 0x1f, R6 ; stall 4 yield wait b0
  BRX R6 -0x1d0 (*to `(L3) `(L2) `(L15)*) (*here*) ; stall 5
  L2:
  LDC.64 R6, c[0x0][0x220] ; stall 2 write b0
  LDG.E R6, desc[UR8][R6.64+0x84] ; stall 2 write b2 wait b0
  FMUL R5, R5, R6 ; stall 1 wait b2,b5
  BRA `(L15) ; stall 6
  L3:
  LDC.64 R6, c[0x0][0x220] ; stall 2 write b0
  LDG.E R6, desc[UR8][R6.64+0x80] ; stall 2 write b2 wait b0
  FADD R5, R5, R6 ; stall 1 wait b2,b5
  BRA `(L15) ; stall 6
  L4:
  IMAD.MOV.U32 R0, RZ, RZ, -0x2 ; stall 5 yield
  VIADDMNMX.U32 R0, R9, R0, 0x3, PT ; stall 5 yield
  IMAD.SHL.U32 R0, R0, 0x4, RZ ; stall 4 yield
  LDC R6, c[0x2][R0] (*data jump table*) ; stall 2 write b0
  SHF.R.S32.HI R7, RZ, 0x1f, R6 ; stall 4 yield wait b0
  BRX R6 -0x2b0 (*to `(L6) `(L7) `(L5) `(L15)*) (*here*) ; stall 5
  L5:
  FMUL R0, R5, 1.4426950216293334961 ; stall 5 yield wait b5
  FSETP.GEU.AND P1, PT, R0, -126, PT ; stall 13 yield
  @!P1 FMUL R0, R0, 0.5 ; stall 4 yield
  MUFU.EX2 R5, R0 ; stall 2 write b0
  @!P1 FMUL R5, R5, R5 ; stall 1 wait b0
  BRA `(L15) ; stall 6
  L6:
  FMUL.RZ R5, R5, 0.15915493667125701904 ; stall 6 yield wait b5
  MUFU.SIN R5, R5 ; stall 1 write b0
  BRA `(L15) ; stall 5
  L7:
  FMUL.RZ R5, R5, 0.15915493667125701904 ; stall 6 yield wait b5
  MUFU.COS R5, R5 ; stall 1 write b4
  BRA `(L15) ; stall 5
  L8:
  ISETP.GT.AND P1, PT, R9, 0x6, PT ; stall 13 yield
  @P1 BRA `(L11) ; stall 5
  MOV R0, 0xfffffffb ; stall 4 yield
  VIADDMNMX.U32 R0, R9, R0, 0x2, PT ; stall 5 yield
  IMAD.SHL.U32 R0, R0, 0x4, RZ ; stall 4 yield
  LDC R6, c[0x2][R0+0x28] (*data jump table*) ; stall 2 write b0
  SHF.R.S32.HI R7, RZ, 0x1f, R6 ; stall 4 yield wait b0
  BRX R6 -0x3f0 (*to `(L10) `(L9) `(L15)*) (*here*) ; stall 5
  L9:
  LDC.64 R6, c[0x0][0x220] ; stall 2 write b0
  STG.E desc[UR8][R6.64+0x88], R5 ; stall 1 read b3 wait b0,b5
  BRA `(L15) ; stall 5
  L10:
  FSETP.GEU.AND P1, PT, |R5|, 1.175494350822287508e-38, PT ; stall 13 yield wait b5
  @!P1 FMUL R5, R5, 16777216 ; stall 4 yield
  MUFU.LG2 R0, R5 ; stall 2 write b0
  @!P1 FADD R0, R0, -24 ; stall 4 yield wait b0
  FMUL R5, R0, 0.69314718246459960938 ; stall 1
  BRA `(L15) ; stall 6
  L11:
  IMAD.MOV.U32 R0, RZ, RZ, -0x7 ; stall 5 yield
  VIADDMNMX.U32 R0, R9, R0, 0x2, PT ; stall 4 yield
  SHF.L.U32 R0, R0, 0x2, RZ ; stall 4 yield
  LDC R6, c[0x2][R0+0x10] (*data jump table*) ; stall 2 write b0
  SHF.R.S32.HI R7, RZ, 0x1f, R6 ; stall 4 yield wait b0
  BRX R6 -0x4e0 (*to `(L13) `(L14) `(L12)*) (*here*) ; stall 5
  L12:
  ISETP.NE.AND P1, PT, R9, 0x9, PT ; stall 13 yield
  @P1 BRA `(L15) ; stall 5
  IMAD.U32 R6, RZ, RZ, UR5 ; stall 1
  MOV R7, UR6 ; stall 5 yield
  REDG.E.ADD.F32.FTZ.RN.STRONG.GPU desc[UR8][R6.64], R5 ; stall 1 read b2 wait b5
  BRA `(L15) ; stall 5
  L13:
  LDC.64 R6, c[0x0][0x220] ; stall 2 write b0
  LDG.E R6, desc[UR8][R6.64+0x8c] ; stall 2 write b2 wait b0
  FMNMX R5, R5, R6, !PT ; stall 1 wait b2,b5
  BRA `(L15) ; stall 6
  L14:
  FRND.FLOOR R5, R5 ; stall 2 write b0 wait b5
  L15:
  UIADD3 UR10, UP0, UR10, 0x4, URZ ; stall 4 yield
  UIADD3.X UR11, URZ, UR11, URZ, UP0, !UPT ; stall 1
  @!P0 BRA `(L1) ; stall 11
  L16:
  STG.E desc[UR8][R2.64], R5 ; stall 1 wait b0,b4,b5
  EXIT ; stall 5
