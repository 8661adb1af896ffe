# The policy for this project's own test kernels. ci/gate.sh builds them.
inputs: [target/kernels/*.cubin]
kernels:
  - kernel: "*"
    expect: { max_registers: 64 }
  - kernel: tensor
    expect: { contains: [LDGSTS.128, HMMA], never: [STL] }
