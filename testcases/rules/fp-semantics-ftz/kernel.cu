// new: -ftz=true
#include "../../cuda/saxpy.cu"
