# sassdiff baseline. Do not edit: run `sassdiff record`.
name: wgmma(unsigned long long, unsigned long long, float*, int)
symbol: _Z5wgmmayyPfi
isa: sass
arch: sm_90a
instructions: 41
resources:
  registers: 34
  stack_bytes: 0
  shared_bytes: 0
  block_size: 128
attributes:
  max-threads: 128x1x1
  parameter-bytes: '28'
  stated parameters: 8@0 8@8 8@16 4@24
digest: accd965c0ef2a7be adadd79f46e52a4c 80144f2f4872ed3a
code: |
  LDC R1, c[0x0][0x28] ; stall 8 write b0
  LDC R0, c[0x0][0x228] ; stall 1 write b1
  S2R R5, SR_TID.X ; stall 1 write b2
  ULDC.64 UR12, c[0x0][0x208] ; stall 1
  CS2R R30, SRZ ; stall 2 yield
  CS2R R28, SRZ ; stall 2
  CS2R R26, SRZ ; stall 2
  CS2R R24, SRZ ; stall 1
  LDC.64 R2, c[0x0][0x220] ; stall 1 write b2
  ISETP.GE.AND P0, PT, R0, 0x1, PT ; stall 1 wait b1
  IMAD.WIDE.U32 R2, R5, 0x4, R2 ; stall 12 yield wait b2
  @!P0 BRA `(L2) ; stall 5 wait b0
  IMAD.MOV.U32 R31, RZ, RZ, RZ ; stall 1
  UMOV UR4, URZ ; stall 1
  UMOV UR5, URZ ; stall 1
  ULDC.64 UR16, c[0x0][0x218] ; stall 1
  ULDC.64 UR14, c[0x0][0x210] ; stall 5 yield
  L1:
  USHF.R.S32.HI UR6, URZ, 0x1f, UR4 ; stall 1
  WARPGROUP.ARRIVE ; stall 1
  UIADD3 UR8, UP0, UR4, UR14, URZ ; stall 2
  UIADD3 UR10, UP1, UR4, UR16, URZ ; stall 2
  UIADD3.X UR9, UR6, UR15, URZ, UP0, !UPT ; stall 2
  UIADD3.X UR11, UR6, UR17, URZ, UP1, !UPT ; stall 2
  UIADD3 UR5, UR5, 0x1, URZ ; stall 2 yield
  UIADD3 UR4, UR4, 0x4, URZ ; stall 4 yield
  ISETP.LE.AND P0, PT, R0, UR5, PT ; stall 1
  HGMMA.64x16x16.F32 R24, gdesc[UR8], R24 ; stall 1
  UIADD3.64 UR8, UR8, 0x2, URZ ; stall 2
  UIADD3.64 UR10, UR10, 0x2, URZ ; stall 9 yield
  HGMMA.64x16x16.F32 R24, gdesc[UR8], R24, gsb0 ; stall 3
  WARPGROUP.DEPBAR.LE gsb0, 0x0 ; stall 2
  @!P0 BRA `(L1) ; stall 5
  L2:
  STG.E desc[UR12][R2.64], R24 ; stall 4
  STG.E desc[UR12][R2.64+0x200], R25 ; stall 4
  STG.E desc[UR12][R2.64+0x400], R26 ; stall 4
  STG.E desc[UR12][R2.64+0x600], R27 ; stall 4
  STG.E desc[UR12][R2.64+0x800], R28 ; stall 4
  STG.E desc[UR12][R2.64+0xa00], R29 ; stall 4
  STG.E desc[UR12][R2.64+0xc00], R30 ; stall 4
  STG.E desc[UR12][R2.64+0xe00], R31 ; stall 1
  EXIT ; stall 5
