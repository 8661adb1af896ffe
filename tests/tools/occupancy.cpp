// Prints NVIDIA's answer for a grid of kernels: sm, threads, registers, shared bytes, warps that fit.
#include <cstdio>
#include <cuda_occupancy.h>
#include <initializer_list>

int main() {
    struct Chip { int sm, warps, shared_kib; };
    for (Chip chip : {Chip{52, 64, 96}, {61, 64, 96}, {70, 64, 96}, {75, 32, 64}, {80, 64, 164}, {86, 48, 100}, {89, 48, 100},
                      {90, 64, 228}, {100, 64, 228}, {120, 48, 100}}) {
        cudaOccDeviceProp device;
        device.computeMajor = chip.sm / 10;
        device.computeMinor = chip.sm % 10;
        device.maxThreadsPerBlock = 1024;
        device.maxThreadsPerMultiprocessor = chip.warps * 32;
        device.regsPerBlock = device.regsPerMultiprocessor = 65536;
        device.warpSize = 32;
        device.numSms = 1;
        device.sharedMemPerBlock = device.sharedMemPerBlockOptin = 48 * 1024;
        device.sharedMemPerMultiprocessor = chip.shared_kib * 1024;
        device.reservedSharedMemPerBlock = chip.sm >= 80 ? 1024 : 0;
        for (int threads : {32, 96, 256, 1024})
            for (int registers : {8, 32, 33, 40, 41, 64, 65, 96, 129, 255})
                for (int shared : {0, 1200, 16384, 40000}) {
                    cudaOccFuncAttributes kernel;
                    kernel.maxThreadsPerBlock = 1024;
                    kernel.numRegs = registers;
                    kernel.sharedSizeBytes = shared;
                    cudaOccDeviceState state;
                    cudaOccResult result;
                    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, threads, 0) != CUDA_OCC_SUCCESS) return 1;
                    std::printf("%d %d %d %d %d\n", chip.sm, threads, registers, shared, result.activeBlocksPerMultiprocessor * threads / 32);
                }
    }
}
