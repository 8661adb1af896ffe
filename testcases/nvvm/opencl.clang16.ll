; ModuleID = 'opencl/kernels.cl'
source_filename = "opencl/kernels.cl"
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@reduce.partial = internal unnamed_addr addrspace(3) global [64 x float] undef, align 4

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @saxpy(float noundef %0, ptr addrspace(1) noalias nocapture noundef readonly align 4 %1, ptr addrspace(1) noalias nocapture noundef align 4 %2, i32 noundef %3) local_unnamed_addr #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_base_type !8 !kernel_arg_type_qual !9 {
  %5 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %6 = shl nsw i32 %5, 6
  %7 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %8 = add nsw i32 %6, %7
  %9 = icmp ult i32 %8, %3
  br i1 %9, label %10, label %17

10:                                               ; preds = %4
  %11 = zext i32 %8 to i64
  %12 = getelementptr inbounds float, ptr addrspace(1) %2, i64 %11
  %13 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %11
  %14 = load float, ptr addrspace(1) %13, align 4, !tbaa !10
  %15 = load float, ptr addrspace(1) %12, align 4, !tbaa !10
  %16 = tail call float @llvm.fmuladd.f32(float %0, float %14, float %15)
  store float %16, ptr addrspace(1) %12, align 4, !tbaa !10
  br label %17

17:                                               ; preds = %10, %4
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: convergent noinline norecurse nounwind
define dso_local spir_kernel void @reduce(ptr addrspace(1) nocapture noundef readonly align 4 %0, ptr addrspace(1) nocapture noundef writeonly align 4 %1, i32 noundef %2) local_unnamed_addr #2 !kernel_arg_addr_space !14 !kernel_arg_access_qual !15 !kernel_arg_type !16 !kernel_arg_base_type !16 !kernel_arg_type_qual !17 {
  %4 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %5 = icmp slt i32 %4, %2
  br i1 %5, label %10, label %6

6:                                                ; preds = %10, %3
  %7 = phi float [ 0.000000e+00, %3 ], [ %16, %10 ]
  %8 = sext i32 %4 to i64
  %9 = getelementptr inbounds [64 x float], ptr addrspace(3) @reduce.partial, i64 0, i64 %8
  store float %7, ptr addrspace(3) %9, align 4, !tbaa !10
  br label %21

10:                                               ; preds = %3, %10
  %11 = phi i32 [ %17, %10 ], [ %4, %3 ]
  %12 = phi float [ %16, %10 ], [ 0.000000e+00, %3 ]
  %13 = sext i32 %11 to i64
  %14 = getelementptr inbounds float, ptr addrspace(1) %0, i64 %13
  %15 = load float, ptr addrspace(1) %14, align 4, !tbaa !10
  %16 = fadd float %12, %15
  %17 = add nsw i32 %11, 64
  %18 = icmp slt i32 %17, %2
  br i1 %18, label %10, label %6, !llvm.loop !18

19:                                               ; preds = %31
  %20 = icmp eq i32 %4, 0
  br i1 %20, label %34, label %39

21:                                               ; preds = %6, %31
  %22 = phi i32 [ 32, %6 ], [ %32, %31 ]
  tail call void @llvm.nvvm.barrier0()
  %23 = icmp ult i32 %4, %22
  br i1 %23, label %24, label %31

24:                                               ; preds = %21
  %25 = add i32 %22, %4
  %26 = zext i32 %25 to i64
  %27 = getelementptr inbounds [64 x float], ptr addrspace(3) @reduce.partial, i64 0, i64 %26
  %28 = load float, ptr addrspace(3) %27, align 4, !tbaa !10
  %29 = load float, ptr addrspace(3) %9, align 4, !tbaa !10
  %30 = fadd float %28, %29
  store float %30, ptr addrspace(3) %9, align 4, !tbaa !10
  br label %31

31:                                               ; preds = %21, %24
  %32 = lshr i32 %22, 1
  %33 = icmp ult i32 %22, 2
  br i1 %33, label %19, label %21, !llvm.loop !20

34:                                               ; preds = %19
  %35 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %36 = sext i32 %35 to i64
  %37 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %36
  %38 = load float, ptr addrspace(3) @reduce.partial, align 4, !tbaa !10
  store float %38, ptr addrspace(1) %37, align 4, !tbaa !10
  br label %39

39:                                               ; preds = %34, %19
  ret void
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier0() #3

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local spir_kernel void @mix(ptr addrspace(1) nocapture noundef readonly align 16 %0, ptr addrspace(1) nocapture noundef writeonly align 4 %1, i32 noundef %2) local_unnamed_addr #0 !kernel_arg_addr_space !14 !kernel_arg_access_qual !15 !kernel_arg_type !21 !kernel_arg_base_type !22 !kernel_arg_type_qual !17 {
  %4 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %5 = sext i32 %4 to i64
  %6 = getelementptr inbounds <4 x i32>, ptr addrspace(1) %0, i64 %5
  %7 = load <4 x i32>, ptr addrspace(1) %6, align 16, !tbaa !23
  %8 = add nsw i32 %4, 64
  %9 = sext i32 %8 to i64
  %10 = getelementptr inbounds <4 x i32>, ptr addrspace(1) %0, i64 %9
  %11 = load <4 x i32>, ptr addrspace(1) %10, align 16, !tbaa !23
  %12 = extractelement <4 x i32> %7, i64 0
  %13 = xor i32 %12, %2
  %14 = mul i32 %13, -1640531535
  %15 = extractelement <4 x i32> %7, i64 1
  %16 = lshr i32 %15, 3
  %17 = extractelement <4 x i32> %11, i64 0
  %18 = sub i32 %16, %17
  %19 = add i32 %18, %14
  %20 = extractelement <4 x i32> %7, i64 2
  %21 = xor i32 %19, %20
  %22 = mul i32 %21, 40503
  %23 = extractelement <4 x i32> %7, i64 3
  %24 = shl i32 %23, 5
  %25 = extractelement <4 x i32> %11, i64 1
  %26 = sub i32 %24, %25
  %27 = add i32 %26, %22
  %28 = extractelement <4 x i32> %11, i64 2
  %29 = icmp ugt i32 %27, %28
  %30 = extractelement <4 x i32> %11, i64 3
  %31 = sub i32 0, %30
  %32 = select i1 %29, i32 %31, i32 7
  %33 = add i32 %32, %27
  %34 = getelementptr inbounds i32, ptr addrspace(1) %1, i64 %5
  store i32 %33, ptr addrspace(1) %34, align 4, !tbaa !24
  ret void
}

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx42,+sm_80" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx42,+sm_80" "uniform-work-group-size"="true" }
attributes #3 = { convergent nocallback nounwind }

!nvvm.annotations = !{!0, !1, !2}
!llvm.module.flags = !{!3, !4}
!opencl.ocl.version = !{!5}

!0 = !{ptr @saxpy, !"kernel", i32 1}
!1 = !{ptr @reduce, !"kernel", i32 1}
!2 = !{ptr @mix, !"kernel", i32 1}
!3 = !{i32 1, !"wchar_size", i32 4}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{i32 1, i32 2}
!6 = !{i32 0, i32 1, i32 1, i32 0}
!7 = !{!"none", !"none", !"none", !"none"}
!8 = !{!"float", !"float*", !"float*", !"uint"}
!9 = !{!"", !"restrict const", !"restrict", !""}
!10 = !{!11, !11, i64 0}
!11 = !{!"float", !12, i64 0}
!12 = !{!"omnipotent char", !13, i64 0}
!13 = !{!"Simple C/C++ TBAA"}
!14 = !{i32 1, i32 1, i32 0}
!15 = !{!"none", !"none", !"none"}
!16 = !{!"float*", !"float*", !"int"}
!17 = !{!"const", !"", !""}
!18 = distinct !{!18, !19}
!19 = !{!"llvm.loop.unroll.count", i32 1}
!20 = distinct !{!20, !19}
!21 = !{!"uint4*", !"uint*", !"uint"}
!22 = !{!"uint __attribute__((ext_vector_type(4)))*", !"uint*", !"uint"}
!23 = !{!12, !12, i64 0}
!24 = !{!25, !25, i64 0}
!25 = !{!"int", !12, i64 0}
