	.text
	.section	.AMDGPU.config
	.long	166100
	.long	259
	.long	165900
	.long	0
	.long	166120
	.long	0
	.text
	.globl	saxpy                           ; -- Begin function saxpy
	.p2align	8
	.type	saxpy,@function
saxpy:                                  ; @saxpy
saxpy$local:
	.type	saxpy$local,@function
; %bb.0:
	ALU_PUSH_BEFORE 4, @12, KC0[CB0:0-32], KC1[]
	JUMP @7 POP:1
	ALU 6, @17, KC0[CB0:0-32], KC1[]
	TEX 1 @8
	ALU 3, @24, KC0[CB0:0-32], KC1[]
	MEM_RAT_CACHELESS STORE_RAW T0.X, T1.X, 0
	POP @7 POP:1
	CF_END
	Fetch clause starting at 8:
	  VTX_READ_32 T2.X, T2.X, 0, #1
	  VTX_READ_32 T0.X, T0.X, 0, #1
	ALU clause starting at 12:
	  LSHL * T0.W, T1.X, literal.x,  
	6(8.407791e-45), 0(0.000000e+00)
	  ADD_INT * T0.W, PV.W, T0.X,  
	  SETGE_UINT * T1.W, PV.W, KC0[3].X,  
	  PRED_SETE_INT * ExecMask,PredicateBit (MASKED), PV.W, 0.0,  
	ALU clause starting at 17:
	  LSHL   T0.W, T0.W, literal.x,  
	  MOV * T1.W, KC0[2].Z,  
	2(2.802597e-45), 0(0.000000e+00)
	  ADD_INT   T0.X, PS, PV.W,  
	  MOV * T1.W, KC0[2].W,  
	  ADD_INT * T1.X, PV.W, T0.W,  
	  MOV * T2.X, PV.X,  
	ALU clause starting at 24:
	  MOV * T0.W, KC0[2].Y,  
	  MULADD_IEEE   T0.X, PV.W, T0.X, T2.X, BS:VEC_201
	  LSHR * T1.X, T1.X, literal.x,  
	2(2.802597e-45), 0(0.000000e+00)
.Lfunc_end0:
	.size	saxpy, .Lfunc_end0-saxpy
	.size	saxpy$local, .Lfunc_end0-saxpy
                                        ; -- End function
	.section	.AMDGPU.csdata
	;SQ_PGM_RESOURCES:STACK_SIZE = 1
	.section	.AMDGPU.config
	.long	166100
	.long	515
	.long	165900
	.long	0
	.long	166120
	.long	64
	.text
	.globl	reduce                          ; -- Begin function reduce
	.p2align	8
	.type	reduce,@function
reduce:                                 ; @reduce
reduce$local:
	.type	reduce$local,@function
; %bb.0:
	ALU_PUSH_BEFORE 4, @28, KC0[CB0:0-32], KC1[]
	JUMP @12 POP:1
	ALU 5, @33, KC0[CB0:0-32], KC1[]
	LOOP_START_DX10 @11
	ALU 1, @39, KC0[], KC1[]
	TEX 0 @26
	ALU_PUSH_BEFORE 5, @41, KC0[], KC1[]
	JUMP @10 POP:1
	LOOP_BREAK @10
	POP @10 POP:1
	END_LOOP @4
	POP @12 POP:1
	ALU 3, @47, KC0[CB0:0-32], KC1[]
	LOOP_START_DX10 @20
	ALU 1, @51, KC0[], KC1[]
	ALU_PUSH_BEFORE 13, @53, KC0[], KC1[]
	JUMP @19 POP:1
	LOOP_BREAK @19
	POP @19 POP:1
	END_LOOP @14
	ALU_PUSH_BEFORE 1, @67, KC0[], KC1[]
	JUMP @25 POP:1
	ALU 7, @69, KC0[], KC1[]
	MEM_RAT_CACHELESS STORE_RAW T1.X, T0.X, 0
	POP @25 POP:1
	CF_END
	Fetch clause starting at 26:
	  VTX_READ_32 T2.X, T2.X, 0, #1
	ALU clause starting at 28:
	  LSHL   T0.Z, T0.X, literal.x,  
	  MOV   T0.W, literal.y,  
	  SETGE_INT * T1.W, T0.X, KC0[2].W,  
	2(2.802597e-45), 0(0.000000e+00)
	  PRED_SETE_INT * ExecMask,PredicateBit (MASKED), PS, 0.0,  
	ALU clause starting at 33:
	  MOV * T0.W, KC0[2].Y,  
	  ADD_INT   T2.X, PV.W, T0.Z,  
	  MOV   T0.Y, T0.X,  
	  MOV   T1.W, KC0[2].W,  
	  MOV * T0.W, literal.x,  
	0(0.000000e+00), 0(0.000000e+00)
	ALU clause starting at 39:
	  ADD_INT * T2.W, T2.X, literal.x,  
	256(3.587324e-43), 0(0.000000e+00)
	ALU clause starting at 41:
	  ADD_INT   T0.Y, T0.Y, literal.x,  
	  ADD * T0.W, T0.W, T2.X,  
	64(8.968310e-44), 0(0.000000e+00)
	  MOV   T2.X, T2.W,  
	  SETGE_INT * T2.W, PV.Y, T1.W,  
	  PRED_SETNE_INT * ExecMask,PredicateBit (MASKED), PV.W, 0.0,  
	ALU clause starting at 47:
	  MOV * T0.Y, KC0[2].Z,  
	  LDS_WRITE * T0.Z, T0.W, 
	  MOV * T0.W, literal.x,  
	32(4.484155e-44), 0(0.000000e+00)
	ALU clause starting at 51:
	  SETGE_UINT * T1.W, T0.X, T0.W,  
	  GROUP_BARRIER
	ALU clause starting at 53:
	  PRED_SETNE_INT * Pred,PredicateBit (MASKED), T1.W, 0.0,  
	  LSHL * T1.W, T0.W, literal.x, Pred_sel_zero 
	2(2.802597e-45), 0(0.000000e+00)
	  ADD_INT * T1.W, T0.Z, T1.W, Pred_sel_zero 
	  LDS_READ_RET * OQAP, T1.W Pred_sel_zero
	  MOV * T1.Y, OQAP, Pred_sel_zero 
	  LDS_READ_RET * OQAP, T0.Z Pred_sel_zero
	  MOV * T1.Z, OQAP, Pred_sel_zero 
	  ADD * T1.W, T1.Y, T1.Z, Pred_sel_zero 
	  LDS_WRITE * T0.Z, T1.W, Pred_sel_zero
	  SETGT_UINT   T1.W, literal.x, T0.W,  
	  LSHR * T0.W, T0.W, 1,  
	2(2.802597e-45), 0(0.000000e+00)
	  PRED_SETNE_INT * ExecMask,PredicateBit (MASKED), PV.W, 0.0,  
	ALU clause starting at 67:
	  SETE_INT * T0.W, T0.X, 0.0,  
	  PRED_SETNE_INT * ExecMask,PredicateBit (MASKED), PV.W, 0.0,  
	ALU clause starting at 69:
	  LSHL * T0.W, T1.X, literal.x,  
	2(2.802597e-45), 0(0.000000e+00)
	  ADD_INT * T0.W, T0.Y, PV.W,  
	  LSHR   T0.X, PV.W, literal.x,  
	  MOV * T0.W, literal.y,  
	2(2.802597e-45), 0(0.000000e+00)
	  LDS_READ_RET * OQAP, T0.W 
	  MOV * T1.X, OQAP,  
.Lfunc_end1:
	.size	reduce, .Lfunc_end1-reduce
	.size	reduce$local, .Lfunc_end1-reduce
                                        ; -- End function
	.section	.AMDGPU.csdata
	;SQ_PGM_RESOURCES:STACK_SIZE = 2
	.section	.AMDGPU.config
	.long	166100
	.long	4
	.long	165900
	.long	0
	.long	166120
	.long	0
	.text
	.globl	mix                             ; -- Begin function mix
	.p2align	8
	.type	mix,@function
mix:                                    ; @mix
mix$local:
	.type	mix$local,@function
; %bb.0:
	ALU 2, @10, KC0[CB0:0-32], KC1[]
	TEX 1 @6
	ALU 22, @13, KC0[CB0:0-32], KC1[]
	MEM_RAT_CACHELESS STORE_RAW T0.X, T1.X, 1
	CF_END
	PAD
	Fetch clause starting at 6:
	  VTX_READ_128 T2.XYZW, T1.X, 0, #1
	  VTX_READ_128 T1.XYZW, T1.X, 1024, #1
	ALU clause starting at 10:
	  LSHL * T0.W, T0.X, literal.x,  
	4(5.605194e-45), 0(0.000000e+00)
	  ADD_INT * T1.X, KC0[2].Y, PV.W,  
	ALU clause starting at 13:
	  XOR_INT   T0.W, T2.X, KC0[2].W,  
	  LSHR * T3.W, T2.Y, literal.x,  
	3(4.203895e-45), 0(0.000000e+00)
	  SUB_INT   T3.W, PS, T1.X,  
	  MULLO_INT * T0.Y, PV.W, literal.x,  
	-1640531535(-9.713105e-21), 0(0.000000e+00)
	  ADD_INT * T0.W, PV.W, PS,  
	  XOR_INT   T0.W, PV.W, T2.Z,  
	  LSHL * T2.W, T2.W, literal.x,  
	5(7.006492e-45), 0(0.000000e+00)
	  SUB_INT   T2.W, PS, T1.Y,  
	  MULLO_INT * T0.Y, PV.W, literal.x,  
	40503(5.675679e-41), 0(0.000000e+00)
	  ADD_INT * T0.W, PV.W, PS,  
	  SETGT_UINT   T2.W, PV.W, T1.Z,  
	  SUB_INT * T1.W, 0.0, T1.W,  
	  LSHL   T3.W, T0.X, literal.x,  
	  CNDE_INT * T1.W, PV.W, literal.y, PS, BS:VEC_021/SCL_122
	2(2.802597e-45), 7(9.809089e-45)
	  ADD_INT   T0.X, PS, T0.W,  
	  ADD_INT * T0.W, KC0[2].Z, PV.W,  
	  LSHR * T1.X, PV.W, literal.x,  
	2(2.802597e-45), 0(0.000000e+00)
.Lfunc_end2:
	.size	mix, .Lfunc_end2-mix
	.size	mix$local, .Lfunc_end2-mix
                                        ; -- End function
	.section	.AMDGPU.csdata
	;SQ_PGM_RESOURCES:STACK_SIZE = 0
	.type	llvm.amdgcn.kernel.reduce.lds,@object ; @llvm.amdgcn.kernel.reduce.lds
	.local	llvm.amdgcn.kernel.reduce.lds
	.comm	llvm.amdgcn.kernel.reduce.lds,256,4
	.section	".note.GNU-stack"
	.addrsig
