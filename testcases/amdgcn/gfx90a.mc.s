	.text
	.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"

	.amdhsa_code_object_version 5

	.protected	saxpy
	.globl	saxpy
	.p2align	8
	.type	saxpy,@function
saxpy:
	s_load_dword s0, s[4:5], 0x18           ; encoding: [0x02,0x00,0x02,0xc0,0x18,0x00,0x00,0x00]
	v_lshl_add_u32 v0, s6, 6, v0            ; encoding: [0x00,0x00,0xfd,0xd1,0x06,0x0c,0x01,0x04]
	s_waitcnt lgkmcnt(0)                    ; encoding: [0x7f,0xc0,0x8c,0xbf]
	v_cmp_gt_u32_e32 vcc, s0, v0            ; encoding: [0x00,0x00,0x98,0x7d]
	s_and_saveexec_b64 s[0:1], vcc          ; encoding: [0x6a,0x20,0x80,0xbe]
	s_cbranch_execz .LBB0_2                 ; encoding: [A,A,0x88,0xbf]
                                        ;   fixup A - offset: 0, value: .LBB0_2, kind: fixup_si_sopp_br
	s_load_dwordx4 s[0:3], s[4:5], 0x8      ; encoding: [0x02,0x00,0x0a,0xc0,0x08,0x00,0x00,0x00]
	s_load_dword s6, s[4:5], 0x0            ; encoding: [0x82,0x01,0x02,0xc0,0x00,0x00,0x00,0x00]
	v_mov_b32_e32 v1, 0                     ; encoding: [0x80,0x02,0x02,0x7e]
	v_lshlrev_b64 v[0:1], 2, v[0:1]         ; encoding: [0x00,0x00,0x8f,0xd2,0x82,0x00,0x02,0x00]
	s_waitcnt lgkmcnt(0)                    ; encoding: [0x7f,0xc0,0x8c,0xbf]
	v_mov_b32_e32 v3, s3                    ; encoding: [0x03,0x02,0x06,0x7e]
	v_add_co_u32_e32 v2, vcc, s2, v0        ; encoding: [0x02,0x00,0x04,0x32]
	v_addc_co_u32_e32 v3, vcc, v3, v1, vcc  ; encoding: [0x03,0x03,0x06,0x38]
	v_mov_b32_e32 v4, s1                    ; encoding: [0x01,0x02,0x08,0x7e]
	v_add_co_u32_e32 v0, vcc, s0, v0        ; encoding: [0x00,0x00,0x00,0x32]
	v_addc_co_u32_e32 v1, vcc, v4, v1, vcc  ; encoding: [0x04,0x03,0x02,0x38]
	global_load_dword v4, v[0:1], off       ; encoding: [0x00,0x80,0x50,0xdc,0x00,0x00,0x7f,0x04]
	global_load_dword v5, v[2:3], off       ; encoding: [0x00,0x80,0x50,0xdc,0x02,0x00,0x7f,0x05]
	s_waitcnt vmcnt(0)                      ; encoding: [0x70,0x0f,0x8c,0xbf]
	v_fmac_f32_e32 v5, s6, v4               ; encoding: [0x06,0x08,0x0a,0x76]
	global_store_dword v[2:3], v5, off      ; encoding: [0x00,0x80,0x70,0xdc,0x02,0x05,0x7f,0x00]
.LBB0_2:
	s_endpgm                                ; encoding: [0x00,0x00,0x81,0xbf]
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel saxpy
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 28
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 6
		.amdhsa_next_free_sgpr 7
		.amdhsa_accum_offset 8
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_reserve_xnack_mask 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel

	.text
.Lfunc_end0:
	.size	saxpy, .Lfunc_end0-saxpy
	.section	.AMDGPU.csdata,"",@progbits
	.text
	.protected	reduce
	.globl	reduce
	.p2align	8
	.type	reduce,@function
reduce:
	s_load_dword s7, s[4:5], 0x10           ; encoding: [0xc2,0x01,0x02,0xc0,0x10,0x00,0x00,0x00]
	s_load_dwordx4 s[0:3], s[4:5], 0x0      ; encoding: [0x02,0x00,0x0a,0xc0,0x00,0x00,0x00,0x00]
	v_mov_b32_e32 v4, 0                     ; encoding: [0x80,0x02,0x08,0x7e]
	v_lshlrev_b32_e32 v1, 2, v0             ; encoding: [0x82,0x00,0x02,0x24]
	s_waitcnt lgkmcnt(0)                    ; encoding: [0x7f,0xc0,0x8c,0xbf]
	v_cmp_gt_i32_e32 vcc, s7, v0            ; encoding: [0x07,0x00,0x88,0x7d]
	s_and_saveexec_b64 s[4:5], vcc          ; encoding: [0x6a,0x20,0x84,0xbe]
	s_cbranch_execz .LBB1_4                 ; encoding: [A,A,0x88,0xbf]
                                        ;   fixup A - offset: 0, value: .LBB1_4, kind: fixup_si_sopp_br
	v_mov_b32_e32 v3, s1                    ; encoding: [0x01,0x02,0x06,0x7e]
	v_add_co_u32_e32 v2, vcc, s0, v1        ; encoding: [0x00,0x02,0x04,0x32]
	v_mov_b32_e32 v4, 0                     ; encoding: [0x80,0x02,0x08,0x7e]
	v_addc_co_u32_e32 v3, vcc, 0, v3, vcc   ; encoding: [0x80,0x06,0x06,0x38]
	s_mov_b64 s[0:1], 0                     ; encoding: [0x80,0x01,0x80,0xbe]
	v_mov_b32_e32 v5, v0                    ; encoding: [0x00,0x03,0x0a,0x7e]
.LBB1_2:
	global_load_dword v6, v[2:3], off       ; encoding: [0x00,0x80,0x50,0xdc,0x02,0x00,0x7f,0x06]
	v_add_co_u32_e32 v2, vcc, 0x100, v2     ; encoding: [0xff,0x04,0x04,0x32,0x00,0x01,0x00,0x00]
	v_add_u32_e32 v5, 64, v5                ; encoding: [0xc0,0x0a,0x0a,0x68]
	v_addc_co_u32_e32 v3, vcc, 0, v3, vcc   ; encoding: [0x80,0x06,0x06,0x38]
	v_cmp_le_i32_e32 vcc, s7, v5            ; encoding: [0x07,0x0a,0x86,0x7d]
	s_or_b64 s[0:1], vcc, s[0:1]            ; encoding: [0x6a,0x00,0x80,0x87]
	s_waitcnt vmcnt(0)                      ; encoding: [0x70,0x0f,0x8c,0xbf]
	v_add_f32_e32 v4, v4, v6                ; encoding: [0x04,0x0d,0x08,0x02]
	s_andn2_b64 exec, exec, s[0:1]          ; encoding: [0x7e,0x00,0xfe,0x89]
	s_cbranch_execnz .LBB1_2                ; encoding: [A,A,0x89,0xbf]
                                        ;   fixup A - offset: 0, value: .LBB1_2, kind: fixup_si_sopp_br
	s_or_b64 exec, exec, s[0:1]             ; encoding: [0x7e,0x00,0xfe,0x87]
.LBB1_4:
	s_or_b64 exec, exec, s[4:5]             ; encoding: [0x7e,0x04,0xfe,0x87]
	s_mov_b32 s4, 32                        ; encoding: [0xa0,0x00,0x84,0xbe]
	ds_write_b32 v1, v4                     ; encoding: [0x00,0x00,0x1a,0xd8,0x01,0x04,0x00,0x00]
	s_branch .LBB1_6                        ; encoding: [A,A,0x82,0xbf]
                                        ;   fixup A - offset: 0, value: .LBB1_6, kind: fixup_si_sopp_br
.LBB1_5:
	s_or_b64 exec, exec, s[0:1]             ; encoding: [0x7e,0x00,0xfe,0x87]
	s_lshr_b32 s0, s4, 1                    ; encoding: [0x04,0x81,0x00,0x8f]
	s_cmp_lt_u32 s4, 2                      ; encoding: [0x04,0x82,0x0a,0xbf]
	s_mov_b32 s4, s0                        ; encoding: [0x00,0x00,0x84,0xbe]
	s_cbranch_scc1 .LBB1_8                  ; encoding: [A,A,0x85,0xbf]
                                        ;   fixup A - offset: 0, value: .LBB1_8, kind: fixup_si_sopp_br
.LBB1_6:
	v_cmp_gt_u32_e32 vcc, s4, v0            ; encoding: [0x04,0x00,0x98,0x7d]
	s_waitcnt lgkmcnt(0)                    ; encoding: [0x7f,0xc0,0x8c,0xbf]
	s_barrier                               ; encoding: [0x00,0x00,0x8a,0xbf]
	s_and_saveexec_b64 s[0:1], vcc          ; encoding: [0x6a,0x20,0x80,0xbe]
	s_cbranch_execz .LBB1_5                 ; encoding: [A,A,0x88,0xbf]
                                        ;   fixup A - offset: 0, value: .LBB1_5, kind: fixup_si_sopp_br
	v_lshl_add_u32 v2, s4, 2, v1            ; encoding: [0x02,0x00,0xfd,0xd1,0x04,0x04,0x05,0x04]
	ds_read_b32 v2, v2                      ; encoding: [0x00,0x00,0x6c,0xd8,0x02,0x00,0x00,0x02]
	ds_read_b32 v3, v1                      ; encoding: [0x00,0x00,0x6c,0xd8,0x01,0x00,0x00,0x03]
	s_waitcnt lgkmcnt(0)                    ; encoding: [0x7f,0xc0,0x8c,0xbf]
	v_add_f32_e32 v2, v2, v3                ; encoding: [0x02,0x07,0x04,0x02]
	ds_write_b32 v1, v2                     ; encoding: [0x00,0x00,0x1a,0xd8,0x01,0x02,0x00,0x00]
	s_branch .LBB1_5                        ; encoding: [A,A,0x82,0xbf]
                                        ;   fixup A - offset: 0, value: .LBB1_5, kind: fixup_si_sopp_br
.LBB1_8:
	s_mov_b32 s7, 0                         ; encoding: [0x80,0x00,0x87,0xbe]
	v_cmp_eq_u32_e32 vcc, 0, v0             ; encoding: [0x80,0x00,0x94,0x7d]
	s_and_saveexec_b64 s[0:1], vcc          ; encoding: [0x6a,0x20,0x80,0xbe]
	s_cbranch_execz .LBB1_10                ; encoding: [A,A,0x88,0xbf]
                                        ;   fixup A - offset: 0, value: .LBB1_10, kind: fixup_si_sopp_br
	v_mov_b32_e32 v0, 0                     ; encoding: [0x80,0x02,0x00,0x7e]
	ds_read_b32 v1, v0                      ; encoding: [0x00,0x00,0x6c,0xd8,0x00,0x00,0x00,0x01]
	s_lshl_b64 s[0:1], s[6:7], 2            ; encoding: [0x06,0x82,0x80,0x8e]
	s_add_u32 s0, s2, s0                    ; encoding: [0x02,0x00,0x00,0x80]
	s_addc_u32 s1, s3, s1                   ; encoding: [0x03,0x01,0x01,0x82]
	s_waitcnt lgkmcnt(0)                    ; encoding: [0x7f,0xc0,0x8c,0xbf]
	global_store_dword v0, v1, s[0:1]       ; encoding: [0x00,0x80,0x70,0xdc,0x00,0x01,0x00,0x00]
.LBB1_10:
	s_endpgm                                ; encoding: [0x00,0x00,0x81,0xbf]
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel reduce
		.amdhsa_group_segment_fixed_size 256
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 20
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 7
		.amdhsa_next_free_sgpr 8
		.amdhsa_accum_offset 8
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_reserve_xnack_mask 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel

	.text
.Lfunc_end1:
	.size	reduce, .Lfunc_end1-reduce
	.section	.AMDGPU.csdata,"",@progbits
	.text
	.protected	mix
	.globl	mix
	.p2align	8
	.type	mix,@function
mix:
	s_load_dwordx4 s[0:3], s[4:5], 0x0      ; encoding: [0x02,0x00,0x0a,0xc0,0x00,0x00,0x00,0x00]
	s_load_dword s6, s[4:5], 0x10           ; encoding: [0x82,0x01,0x02,0xc0,0x10,0x00,0x00,0x00]
	v_lshlrev_b32_e32 v1, 4, v0             ; encoding: [0x84,0x00,0x02,0x24]
	s_mov_b32 s4, 0x9e37                    ; encoding: [0xff,0x00,0x84,0xbe,0x37,0x9e,0x00,0x00]
	v_lshlrev_b32_e32 v0, 2, v0             ; encoding: [0x82,0x00,0x00,0x24]
	s_waitcnt lgkmcnt(0)                    ; encoding: [0x7f,0xc0,0x8c,0xbf]
	global_load_dwordx4 v[2:5], v1, s[0:1]  ; encoding: [0x00,0x80,0x5c,0xdc,0x01,0x00,0x00,0x02]
	global_load_dwordx4 v[6:9], v1, s[0:1] offset:1024 ; encoding: [0x00,0x84,0x5c,0xdc,0x01,0x00,0x00,0x06]
	s_mov_b32 s0, 0x9e3779b1                ; encoding: [0xff,0x00,0x80,0xbe,0xb1,0x79,0x37,0x9e]
	s_waitcnt vmcnt(1)                      ; encoding: [0x71,0x0f,0x8c,0xbf]
	v_xor_b32_e32 v1, s6, v2                ; encoding: [0x06,0x04,0x02,0x2a]
	v_lshrrev_b32_e32 v2, 3, v3             ; encoding: [0x83,0x06,0x04,0x20]
	v_lshlrev_b32_e32 v3, 5, v5             ; encoding: [0x85,0x0a,0x06,0x24]
	s_waitcnt vmcnt(0)                      ; encoding: [0x70,0x0f,0x8c,0xbf]
	v_sub_u32_e32 v2, v2, v6                ; encoding: [0x02,0x0d,0x04,0x6a]
	v_sub_u32_e32 v6, v3, v7                ; encoding: [0x03,0x0f,0x0c,0x6a]
	v_mad_u64_u32 v[2:3], s[0:1], v1, s0, v[2:3] ; encoding: [0x02,0x00,0xe8,0xd1,0x01,0x01,0x08,0x04]
	v_xor_b32_e32 v1, v2, v4                ; encoding: [0x02,0x09,0x02,0x2a]
	v_mad_u64_u32 v[2:3], s[0:1], v1, s4, v[6:7] ; encoding: [0x02,0x00,0xe8,0xd1,0x01,0x09,0x18,0x04]
	v_sub_u32_e32 v5, 0, v9                 ; encoding: [0x80,0x12,0x0a,0x6a]
	v_cmp_gt_u32_e32 vcc, v2, v8            ; encoding: [0x02,0x11,0x98,0x7d]
	v_cndmask_b32_e32 v1, 7, v5, vcc        ; encoding: [0x87,0x0a,0x02,0x00]
	v_add_u32_e32 v1, v1, v2                ; encoding: [0x01,0x05,0x02,0x68]
	global_store_dword v0, v1, s[2:3]       ; encoding: [0x00,0x80,0x70,0xdc,0x00,0x01,0x02,0x00]
	s_endpgm                                ; encoding: [0x00,0x00,0x81,0xbf]
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel mix
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 20
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 10
		.amdhsa_next_free_sgpr 7
		.amdhsa_accum_offset 12
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_reserve_xnack_mask 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel

	.text
.Lfunc_end2:
	.size	mix, .Lfunc_end2-mix
	.section	.AMDGPU.csdata,"",@progbits
	.text
.p2alignl 6, 0xbf800000
	.fill	256, 4, 0xbf800000
	.hidden	__oclc_ABI_version
	.type	__oclc_ABI_version,@object
	.section	.rodata,"a",@progbits
	.weak	__oclc_ABI_version
	.p2align	2, 0x0
__oclc_ABI_version:
	.long	500
	.size	__oclc_ABI_version, 4

	.section	".note.GNU-stack","",@progbits
	.addrsig
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     0
    .args:
      - .offset:         0
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .actual_access:  read_only
        .address_space:  global
        .is_const:       true
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_restrict:    true
        .offset:         16
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .offset:         24
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 28
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           saxpy
    .private_segment_fixed_size: 0
    .sgpr_count:     11
    .sgpr_spill_count: 0
    .symbol:         saxpy.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     6
    .vgpr_spill_count: 0
    .wavefront_size: 64
  - .agpr_count:     0
    .args:
      - .address_space:  global
        .is_const:       true
        .offset:         0
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      int
        .value_kind:     by_value
    .group_segment_fixed_size: 256
    .kernarg_segment_align: 8
    .kernarg_segment_size: 20
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           reduce
    .private_segment_fixed_size: 0
    .sgpr_count:     12
    .sgpr_spill_count: 0
    .symbol:         reduce.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     7
    .vgpr_spill_count: 0
    .wavefront_size: 64
  - .agpr_count:     0
    .args:
      - .address_space:  global
        .is_const:       true
        .offset:         0
        .size:           8
        .type_name:      'uint4*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .type_name:      'uint*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 20
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           mix
    .private_segment_fixed_size: 0
    .sgpr_count:     11
    .sgpr_spill_count: 0
    .symbol:         mix.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     10
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx90a
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata

