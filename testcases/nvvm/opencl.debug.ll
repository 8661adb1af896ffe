; ModuleID = 'opencl/kernels.cl'
source_filename = "opencl/kernels.cl"
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@reduce.partial = internal unnamed_addr addrspace(3) global [64 x float] undef, align 4

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @saxpy(float noundef %0, ptr addrspace(1) noalias nocapture noundef readonly align 4 %1, ptr addrspace(1) noalias nocapture noundef align 4 %2, i32 noundef %3) local_unnamed_addr #0 !dbg !10 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !15 !kernel_arg_base_type !15 !kernel_arg_type_qual !16 {
  %5 = tail call range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !17
  %6 = shl nsw i32 %5, 6, !dbg !18
  %7 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !19
  %8 = add nuw nsw i32 %6, %7, !dbg !20
  %9 = icmp ult i32 %8, %3, !dbg !21
  br i1 %9, label %10, label %17, !dbg !22

10:                                               ; preds = %4
  %11 = zext nneg i32 %8 to i64
  %12 = getelementptr inbounds float, ptr addrspace(1) %2, i64 %11
  %13 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %11
  %14 = load float, ptr addrspace(1) %13, align 4, !dbg !23, !tbaa !24
  %15 = load float, ptr addrspace(1) %12, align 4, !dbg !28, !tbaa !24
  %16 = tail call float @llvm.fmuladd.f32(float %0, float %14, float %15), !dbg !28
  store float %16, ptr addrspace(1) %12, align 4, !dbg !28, !tbaa !24
  br label %17, !dbg !29

17:                                               ; preds = %10, %4
  ret void, !dbg !30
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: convergent noinline norecurse nounwind
define dso_local spir_kernel void @reduce(ptr addrspace(1) nocapture noundef readonly align 4 %0, ptr addrspace(1) nocapture noundef writeonly align 4 %1, i32 noundef %2) local_unnamed_addr #2 !dbg !31 !kernel_arg_addr_space !32 !kernel_arg_access_qual !33 !kernel_arg_type !34 !kernel_arg_base_type !34 !kernel_arg_type_qual !35 {
  %4 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !36
  %5 = icmp slt i32 %4, %2, !dbg !37
  br i1 %5, label %10, label %6, !dbg !38

6:                                                ; preds = %10, %3
  %7 = phi float [ 0.000000e+00, %3 ], [ %16, %10 ], !dbg !39
  %8 = zext nneg i32 %4 to i64, !dbg !40
  %9 = getelementptr inbounds [64 x float], ptr addrspace(3) @reduce.partial, i64 0, i64 %8, !dbg !40
  store float %7, ptr addrspace(3) %9, align 4, !dbg !41, !tbaa !24
  br label %21, !dbg !42

10:                                               ; preds = %3, %10
  %11 = phi i32 [ %17, %10 ], [ %4, %3 ]
  %12 = phi float [ %16, %10 ], [ 0.000000e+00, %3 ]
  %13 = zext nneg i32 %11 to i64, !dbg !43
  %14 = getelementptr inbounds float, ptr addrspace(1) %0, i64 %13, !dbg !43
  %15 = load float, ptr addrspace(1) %14, align 4, !dbg !43, !tbaa !24
  %16 = fadd float %12, %15, !dbg !44
  %17 = add nuw nsw i32 %11, 64, !dbg !45
  %18 = icmp slt i32 %17, %2, !dbg !37
  br i1 %18, label %10, label %6, !dbg !38, !llvm.loop !46

19:                                               ; preds = %31
  %20 = icmp eq i32 %4, 0, !dbg !49
  br i1 %20, label %34, label %39, !dbg !50

21:                                               ; preds = %6, %31
  %22 = phi i32 [ 32, %6 ], [ %32, %31 ]
  tail call void @llvm.nvvm.barrier0(), !dbg !51
  %23 = icmp ult i32 %4, %22, !dbg !52
  br i1 %23, label %24, label %31, !dbg !53

24:                                               ; preds = %21
  %25 = add nuw nsw i32 %22, %4
  %26 = zext nneg i32 %25 to i64
  %27 = getelementptr inbounds [64 x float], ptr addrspace(3) @reduce.partial, i64 0, i64 %26
  %28 = load float, ptr addrspace(3) %27, align 4, !dbg !54, !tbaa !24
  %29 = load float, ptr addrspace(3) %9, align 4, !dbg !55, !tbaa !24
  %30 = fadd float %28, %29, !dbg !55
  store float %30, ptr addrspace(3) %9, align 4, !dbg !55, !tbaa !24
  br label %31, !dbg !56

31:                                               ; preds = %21, %24
  %32 = lshr i32 %22, 1, !dbg !57
  %33 = icmp ult i32 %22, 2, !dbg !42
  br i1 %33, label %19, label %21, !dbg !42, !llvm.loop !58

34:                                               ; preds = %19
  %35 = tail call range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %36 = zext nneg i32 %35 to i64
  %37 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %36
  %38 = load float, ptr addrspace(3) @reduce.partial, align 4, !dbg !60, !tbaa !24
  store float %38, ptr addrspace(1) %37, align 4, !dbg !61, !tbaa !24
  br label %39, !dbg !62

39:                                               ; preds = %34, %19
  ret void, !dbg !63
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier0() #3

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @mix(ptr addrspace(1) nocapture noundef readonly align 16 %0, ptr addrspace(1) nocapture noundef writeonly align 4 %1, i32 noundef %2) local_unnamed_addr #0 !dbg !64 !kernel_arg_addr_space !32 !kernel_arg_access_qual !33 !kernel_arg_type !65 !kernel_arg_base_type !66 !kernel_arg_type_qual !35 {
  %4 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !67
  %5 = zext nneg i32 %4 to i64, !dbg !68
  %6 = getelementptr inbounds <4 x i32>, ptr addrspace(1) %0, i64 %5, !dbg !68
  %7 = getelementptr inbounds i8, ptr addrspace(1) %6, i64 1024, !dbg !69
  %8 = load <4 x i32>, ptr addrspace(1) %7, align 16, !dbg !69, !tbaa !70
  %9 = load i32, ptr addrspace(1) %6, align 16, !dbg !71
  %10 = xor i32 %9, %2, !dbg !72
  %11 = mul i32 %10, -1640531535, !dbg !73
  %12 = getelementptr inbounds i8, ptr addrspace(1) %6, i64 4, !dbg !74
  %13 = load i32, ptr addrspace(1) %12, align 4, !dbg !74
  %14 = lshr i32 %13, 3, !dbg !75
  %15 = extractelement <4 x i32> %8, i64 0, !dbg !76
  %16 = sub i32 %14, %15, !dbg !77
  %17 = add i32 %16, %11, !dbg !78
  %18 = getelementptr inbounds i8, ptr addrspace(1) %6, i64 8, !dbg !79
  %19 = load i32, ptr addrspace(1) %18, align 8, !dbg !79
  %20 = xor i32 %17, %19, !dbg !80
  %21 = mul i32 %20, 40503, !dbg !81
  %22 = getelementptr inbounds i8, ptr addrspace(1) %6, i64 12, !dbg !82
  %23 = load i32, ptr addrspace(1) %22, align 4, !dbg !82
  %24 = shl i32 %23, 5, !dbg !83
  %25 = extractelement <4 x i32> %8, i64 1, !dbg !84
  %26 = sub i32 %24, %25, !dbg !85
  %27 = add i32 %26, %21, !dbg !86
  %28 = extractelement <4 x i32> %8, i64 2, !dbg !87
  %29 = icmp ugt i32 %27, %28, !dbg !88
  %30 = extractelement <4 x i32> %8, i64 3, !dbg !89
  %31 = sub i32 0, %30, !dbg !89
  %32 = select i1 %29, i32 %31, i32 7, !dbg !89
  %33 = add i32 %32, %27, !dbg !89
  %34 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %5, !dbg !90
  store i32 %33, ptr addrspace(1) %34, align 4, !dbg !91, !tbaa !92
  ret void, !dbg !94
}

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx42,+sm_80" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx42,+sm_80" "uniform-work-group-size"="true" }
attributes #3 = { convergent nocallback nounwind }

!llvm.dbg.cu = !{!0}
!nvvm.annotations = !{!2, !3, !4}
!llvm.module.flags = !{!5, !6, !7, !8}
!opencl.ocl.version = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: DebugDirectivesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "opencl/kernels.cl", directory: ".")
!2 = !{ptr @saxpy, !"kernel", i32 1}
!3 = !{ptr @reduce, !"kernel", i32 1}
!4 = !{ptr @mix, !"kernel", i32 1}
!5 = !{i32 7, !"Dwarf Version", i32 2}
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = !{i32 1, !"wchar_size", i32 4}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = !{i32 1, i32 2}
!10 = distinct !DISubprogram(name: "saxpy", scope: !1, file: !1, line: 17, type: !11, scopeLine: 17, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!11 = !DISubroutineType(types: !12)
!12 = !{}
!13 = !{i32 0, i32 1, i32 1, i32 0}
!14 = !{!"none", !"none", !"none", !"none"}
!15 = !{!"float", !"float*", !"float*", !"uint"}
!16 = !{!"", !"restrict const", !"restrict", !""}
!17 = !DILocation(line: 18, column: 24, scope: !10)
!18 = !DILocation(line: 18, column: 30, scope: !10)
!19 = !DILocation(line: 18, column: 37, scope: !10)
!20 = !DILocation(line: 18, column: 35, scope: !10)
!21 = !DILocation(line: 19, column: 11, scope: !10)
!22 = !DILocation(line: 19, column: 9, scope: !10)
!23 = !DILocation(line: 19, column: 28, scope: !10)
!24 = !{!25, !25, i64 0}
!25 = !{!"float", !26, i64 0}
!26 = !{!"omnipotent char", !27, i64 0}
!27 = !{!"Simple C/C++ TBAA"}
!28 = !DILocation(line: 19, column: 21, scope: !10)
!29 = !DILocation(line: 19, column: 16, scope: !10)
!30 = !DILocation(line: 20, column: 1, scope: !10)
!31 = distinct !DISubprogram(name: "reduce", scope: !1, file: !1, line: 22, type: !11, scopeLine: 22, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!32 = !{i32 1, i32 1, i32 0}
!33 = !{!"none", !"none", !"none"}
!34 = !{!"float*", !"float*", !"int"}
!35 = !{!"const", !"", !""}
!36 = !DILocation(line: 26, column: 18, scope: !31)
!37 = !DILocation(line: 26, column: 26, scope: !31)
!38 = !DILocation(line: 26, column: 5, scope: !31)
!39 = !DILocation(line: 0, scope: !31)
!40 = !DILocation(line: 27, column: 5, scope: !31)
!41 = !DILocation(line: 27, column: 19, scope: !31)
!42 = !DILocation(line: 29, column: 5, scope: !31)
!43 = !DILocation(line: 26, column: 47, scope: !31)
!44 = !DILocation(line: 26, column: 44, scope: !31)
!45 = !DILocation(line: 26, column: 33, scope: !31)
!46 = distinct !{!46, !38, !47, !48}
!47 = !DILocation(line: 26, column: 51, scope: !31)
!48 = !{!"llvm.loop.unroll.disable"}
!49 = !DILocation(line: 33, column: 14, scope: !31)
!50 = !DILocation(line: 33, column: 9, scope: !31)
!51 = !DILocation(line: 30, column: 9, scope: !31)
!52 = !DILocation(line: 31, column: 18, scope: !31)
!53 = !DILocation(line: 31, column: 13, scope: !31)
!54 = !DILocation(line: 31, column: 43, scope: !31)
!55 = !DILocation(line: 31, column: 40, scope: !31)
!56 = !DILocation(line: 31, column: 26, scope: !31)
!57 = !DILocation(line: 29, column: 41, scope: !31)
!58 = distinct !{!58, !42, !59, !48}
!59 = !DILocation(line: 32, column: 5, scope: !31)
!60 = !DILocation(line: 33, column: 33, scope: !31)
!61 = !DILocation(line: 33, column: 31, scope: !31)
!62 = !DILocation(line: 33, column: 20, scope: !31)
!63 = !DILocation(line: 34, column: 1, scope: !31)
!64 = distinct !DISubprogram(name: "mix", scope: !1, file: !1, line: 36, type: !11, scopeLine: 36, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!65 = !{!"uint4*", !"uint*", !"uint"}
!66 = !{!"uint __attribute__((ext_vector_type(4)))*", !"uint*", !"uint"}
!67 = !DILocation(line: 37, column: 24, scope: !64)
!68 = !DILocation(line: 37, column: 21, scope: !64)
!69 = !DILocation(line: 37, column: 35, scope: !64)
!70 = !{!26, !26, i64 0}
!71 = !DILocation(line: 39, column: 14, scope: !64)
!72 = !DILocation(line: 39, column: 12, scope: !64)
!73 = !DILocation(line: 39, column: 19, scope: !64)
!74 = !DILocation(line: 39, column: 36, scope: !64)
!75 = !DILocation(line: 39, column: 40, scope: !64)
!76 = !DILocation(line: 39, column: 48, scope: !64)
!77 = !DILocation(line: 39, column: 33, scope: !64)
!78 = !DILocation(line: 39, column: 46, scope: !64)
!79 = !DILocation(line: 40, column: 14, scope: !64)
!80 = !DILocation(line: 40, column: 12, scope: !64)
!81 = !DILocation(line: 40, column: 19, scope: !64)
!82 = !DILocation(line: 40, column: 31, scope: !64)
!83 = !DILocation(line: 40, column: 35, scope: !64)
!84 = !DILocation(line: 40, column: 43, scope: !64)
!85 = !DILocation(line: 40, column: 28, scope: !64)
!86 = !DILocation(line: 40, column: 41, scope: !64)
!87 = !DILocation(line: 41, column: 21, scope: !64)
!88 = !DILocation(line: 41, column: 19, scope: !64)
!89 = !DILocation(line: 41, column: 17, scope: !64)
!90 = !DILocation(line: 41, column: 5, scope: !64)
!91 = !DILocation(line: 41, column: 15, scope: !64)
!92 = !{!93, !93, i64 0}
!93 = !{!"int", !26, i64 0}
!94 = !DILocation(line: 42, column: 1, scope: !64)
