# sassdiff baseline. Do not edit: run `sassdiff record`.
name: tensor(uint4 const*, float4*, int)
symbol: _Z6tensorPK5uint4P6float4i
isa: sass
arch: sm_90a
instructions: 53
resources:
  registers: 24
  stack_bytes: 0
  shared_bytes: 1024
attributes:
  parameter-bytes: '20'
  stated parameters: 8@0 8@8 4@16
digest: f64e3298b296278b d026bd31a3ca301b bd21315a9986707b
code: |
  LDC R1, c[0x0][0x28] ; stall 1 write b1
  S2R R19, SR_TID.X ; stall 7 write b2
  S2UR UR5, SR_CgaCtaId ; stall 1 write b3
  UMOV UR4, 0x400 ; stall 1
  ULDC.64 UR8, c[0x0][0x208] ; stall 1
  CS2R R4, SRZ ; stall 2 yield
  CS2R R6, SRZ ; stall 3 yield
  LDC R0, c[0x0][0x220] ; stall 8 write b4
  LDC.64 R2, c[0x0][0x210] ; stall 1 write b5
  ULEA UR5, UR5, UR4, 0x18 ; stall 6 yield wait b3
  LEA R9, R19.reuse, UR5, 0x4 ; stall 2 wait b2
  ISETP.GE.AND P0, PT, R0, 0x1, PT ; stall 1 wait b4
  IMAD.WIDE.U32 R2, R19, 0x10, R2 ; stall 5 yield wait b5
  @!PT LDS RZ, [RZ] ; stall 1
  @!PT LDS RZ, [RZ] ; stall 1
  @!PT LDS RZ, [RZ] ; stall 1
  LDGSTS.E.BYPASS.128 [R9], desc[UR8][R2.64] ; stall 4 read b2
  LDGDEPBAR ; stall 3 write b0
  @!P0 BRA `(L2) ; stall 5 wait b1
  IMAD.MOV.U32 R15, RZ, RZ, 0x20 ; stall 1
  CS2R R6, SRZ ; stall 2
  CS2R R4, SRZ ; stall 1
  UMOV UR4, URZ ; stall 6 yield
  L1:
  USHF.L.U32 UR6, UR4, 0x9, URZ ; stall 1
  IMAD.WIDE R12, R15.reuse, 0x10, R2 ; stall 1
  UIADD3 UR4, UR4, 0x1, URZ ; stall 2
  ULOP3.LUT UR6, UR6, 0x200, URZ, 0xc0, !UPT ; stall 1
  VIADD R15, R15, 0x20 ; stall 3 yield
  ULOP3.LUT UR7, UR6, 0x200, URZ, 0x3c, !UPT ; stall 1
  ISETP.LE.AND P0, PT, R0, UR4, PT ; stall 1
  UIADD3 UR6, UR5, UR6, URZ ; stall 2
  UIADD3 UR7, UR5, UR7, URZ ; stall 4 yield
  LEA R8, R19.reuse, UR6, 0x4 ; stall 2
  LEA R17, R19, UR7, 0x4 ; stall 5 yield
  @!PT LDS RZ, [RZ] ; stall 1
  @!PT LDS RZ, [RZ] ; stall 1
  @!PT LDS RZ, [RZ] ; stall 1
  LDGSTS.E.BYPASS.128 [R17], desc[UR8][R12.64] ; stall 4 read b1
  LDGDEPBAR ; stall 1 write b0
  DEPBAR.LE SB0, 0x1 ; stall 4 yield
  BAR.SYNC.DEFER_BLOCKING 0x0 ; stall 6
  LDSM.16.M88.4 R8, [R8] ; stall 2 write b2 wait b2
  IMAD.MOV.U32 R20, RZ, RZ, R8 ; stall 2 wait b2
  IMAD.MOV.U32 R21, RZ, RZ, R10 ; stall 7 yield
  HMMA.16816.F32 R4, R8, R20, R4 ; stall 1
  BAR.SYNC.DEFER_BLOCKING 0x0 ; stall 6
  NOP ; stall 2
  @!P0 BRA `(L1) ; stall 15 yield wait b1
  L2:
  ULDC.64 UR4, c[0x0][0x218] ; stall 2
  LEA R2, P0, R19, UR4, 0x4 ; stall 4 yield wait b2
  LEA.HI.X R3, R19, UR5, RZ, 0x4, P0 ; stall 5 yield
  STG.E.128 desc[UR8][R2.64], R4 ; stall 1
  EXIT ; stall 5
