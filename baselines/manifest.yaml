# sassdiff baseline. Do not edit: run `sassdiff record`.
format: 1
kernels:
- sm_90a/atomics-3a22abc6.yaml
- sm_90a/blur-91b5156d.yaml
- sm_90a/call-2bbf3f48.yaml
- sm_90a/doubles-74ae5396.yaml
- sm_90a/gemm-b6882038.yaml
- sm_90a/interpret-e82473e3.yaml
- sm_90a/reduce-9a54ff5f.yaml
- sm_90a/saxpy-11bc7094.yaml
- sm_90a/tensor-5307b371.yaml
- sm_90a/wgmma-c3a599da.yaml
