#tbaa_root = #llvm.tbaa_root<id = "Simple C/C++ TBAA">
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "omnipotent char", members = {<#tbaa_root, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0>
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "float", members = {<#tbaa_type_desc, 0>}>
#tbaa_type_desc2 = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_type_desc, 0>}>
#tbaa_tag1 = #llvm.tbaa_tag<base_type = #tbaa_type_desc1, access_type = #tbaa_type_desc1, offset = 0>
#tbaa_tag2 = #llvm.tbaa_tag<base_type = #tbaa_type_desc2, access_type = #tbaa_type_desc2, offset = 0>
module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i8, dense<8> : vector<2xi64>>, #dlti.dl_entry<i16, dense<16> : vector<2xi64>>, #dlti.dl_entry<i1, dense<8> : vector<2xi64>>, #dlti.dl_entry<!llvm.ptr, dense<64> : vector<4xi64>>, #dlti.dl_entry<i64, dense<64> : vector<2xi64>>, #dlti.dl_entry<i128, dense<128> : vector<2xi64>>, #dlti.dl_entry<f64, dense<64> : vector<2xi64>>, #dlti.dl_entry<f128, dense<128> : vector<2xi64>>, #dlti.dl_entry<i32, dense<32> : vector<2xi64>>, #dlti.dl_entry<f16, dense<16> : vector<2xi64>>, #dlti.dl_entry<"dlti.endianness", "little">>} {
  llvm.func local_unnamed_addr spir_kernelcc @saxpy(%arg0: f32 {llvm.noundef}, %arg1: !llvm.ptr<1> {llvm.align = 4 : i64, llvm.noalias, llvm.nocapture, llvm.noundef, llvm.readonly}, %arg2: !llvm.ptr<1> {llvm.align = 4 : i64, llvm.noalias, llvm.nocapture, llvm.noundef}, %arg3: i32 {llvm.noundef}) attributes {frame_pointer = #llvm.framePointerKind<all>, memory = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none>, no_inline, no_unwind, passthrough = ["mustprogress", "nofree", "norecurse", "nosync", ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "sm_80"], ["uniform-work-group-size", "true"]], target_cpu = "sm_80", target_features = #llvm.target_features<["+ptx42", "+sm_80"]>, will_return} {
    %0 = llvm.mlir.constant(6 : i32) : i32
    %1 = nvvm.read.ptx.sreg.ctaid.x : i32
    %2 = llvm.shl %1, %0 overflow<nsw> : i32
    %3 = nvvm.read.ptx.sreg.tid.x : i32
    %4 = llvm.add %2, %3 overflow<nsw, nuw> : i32
    %5 = llvm.icmp "ult" %4, %arg3 : i32
    llvm.cond_br %5, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %6 = llvm.zext %4 : i32 to i64
    %7 = llvm.getelementptr inbounds %arg2[%6] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, f32
    %8 = llvm.getelementptr inbounds %arg1[%6] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, f32
    %9 = llvm.load %8 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr<1> -> f32
    %10 = llvm.load %7 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : !llvm.ptr<1> -> f32
    %11 = llvm.intr.fmuladd(%arg0, %9, %10)  : (f32, f32, f32) -> f32
    llvm.store %11, %7 {alignment = 4 : i64, tbaa = [#tbaa_tag1]} : f32, !llvm.ptr<1>
    llvm.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    llvm.return
  }
  llvm.func local_unnamed_addr spir_kernelcc @mix(%arg0: !llvm.ptr<1> {llvm.align = 16 : i64, llvm.nocapture, llvm.noundef, llvm.readonly}, %arg1: !llvm.ptr<1> {llvm.align = 4 : i64, llvm.nocapture, llvm.noundef, llvm.writeonly}, %arg2: i32 {llvm.noundef}) attributes {frame_pointer = #llvm.framePointerKind<all>, memory = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none>, no_inline, no_unwind, passthrough = ["mustprogress", "nofree", "norecurse", "nosync", ["no-trapping-math", "true"], ["stack-protector-buffer-size", "8"], ["target-cpu", "sm_80"], ["uniform-work-group-size", "true"]], target_cpu = "sm_80", target_features = #llvm.target_features<["+ptx42", "+sm_80"]>, will_return} {
    %0 = llvm.mlir.constant(1024 : i64) : i64
    %1 = llvm.mlir.constant(-1640531535 : i32) : i32
    %2 = llvm.mlir.constant(4 : i64) : i64
    %3 = llvm.mlir.constant(3 : i32) : i32
    %4 = llvm.mlir.constant(0 : i64) : i64
    %5 = llvm.mlir.constant(8 : i64) : i64
    %6 = llvm.mlir.constant(40503 : i32) : i32
    %7 = llvm.mlir.constant(12 : i64) : i64
    %8 = llvm.mlir.constant(5 : i32) : i32
    %9 = llvm.mlir.constant(1 : i64) : i64
    %10 = llvm.mlir.constant(2 : i64) : i64
    %11 = llvm.mlir.constant(3 : i64) : i64
    %12 = llvm.mlir.constant(0 : i32) : i32
    %13 = llvm.mlir.constant(7 : i32) : i32
    %14 = nvvm.read.ptx.sreg.tid.x : i32
    %15 = llvm.zext %14 : i32 to i64
    %16 = llvm.getelementptr inbounds %arg0[%15] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, vector<4xi32>
    %17 = llvm.getelementptr inbounds %16[%0] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, i8
    %18 = llvm.load %17 {alignment = 16 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr<1> -> vector<4xi32>
    %19 = llvm.load %16 {alignment = 16 : i64} : !llvm.ptr<1> -> i32
    %20 = llvm.xor %19, %arg2  : i32
    %21 = llvm.mul %20, %1 : i32
    %22 = llvm.getelementptr inbounds %16[%2] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, i8
    %23 = llvm.load %22 {alignment = 4 : i64} : !llvm.ptr<1> -> i32
    %24 = llvm.lshr %23, %3  : i32
    %25 = llvm.extractelement %18[%4 : i64] : vector<4xi32>
    %26 = llvm.sub %24, %25 : i32
    %27 = llvm.add %26, %21 : i32
    %28 = llvm.getelementptr inbounds %16[%5] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, i8
    %29 = llvm.load %28 {alignment = 8 : i64} : !llvm.ptr<1> -> i32
    %30 = llvm.xor %27, %29  : i32
    %31 = llvm.mul %30, %6 : i32
    %32 = llvm.getelementptr inbounds %16[%7] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, i8
    %33 = llvm.load %32 {alignment = 4 : i64} : !llvm.ptr<1> -> i32
    %34 = llvm.shl %33, %8 : i32
    %35 = llvm.extractelement %18[%9 : i64] : vector<4xi32>
    %36 = llvm.sub %34, %35 : i32
    %37 = llvm.add %36, %31 : i32
    %38 = llvm.extractelement %18[%10 : i64] : vector<4xi32>
    %39 = llvm.icmp "ugt" %37, %38 : i32
    %40 = llvm.extractelement %18[%11 : i64] : vector<4xi32>
    %41 = llvm.sub %12, %40 : i32
    %42 = llvm.select %39, %41, %13 : i1, i32
    %43 = llvm.add %42, %37 : i32
    %44 = llvm.getelementptr inbounds %arg1[%15] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, i32
    llvm.store %43, %44 {alignment = 4 : i64, tbaa = [#tbaa_tag2]} : i32, !llvm.ptr<1>
    llvm.return
  }
}
