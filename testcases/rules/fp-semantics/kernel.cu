// new: -fmad=false
#include "../../cuda/saxpy.cu"
