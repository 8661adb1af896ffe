// new: -DSERIAL
#include "../../cuda/wgmma.cu"
