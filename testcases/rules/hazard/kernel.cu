// new: -DIN_FLIGHT=2
#include "../../cuda/tensor.cu"
