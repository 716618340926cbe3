/* launch WORK SOURCE: runs the source's kernel pzc_k(int *) through PZCL alone, and prints its first int. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "device/opencl_api.h"

#define DECLARE(result, name, ...) result pzcl##name(__VA_ARGS__);
OPENCL_1_2_FUNCTIONS(DECLARE)

int main(int count, const char **words) {
    cl_platform_id platform;
    cl_device_id device;
    if (count != 3 || pzclGetPlatformIDs(1, &platform, NULL) || pzclGetDeviceIDs(platform, OCL_DEVICE_TYPE_DEFAULT, 1, &device, NULL))
        return 2;
    cl_context context = pzclCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = pzclCreateCommandQueue(context, device, 0, NULL);
    cl_program program = pzclCreateProgramWithSource(context, 1, words + 2, NULL, NULL);
    if (pzclBuildProgram(program, 1, &device, "", NULL, NULL))
        return 2;
    cl_kernel kernel = pzclCreateKernel(program, "k", NULL);
    cl_mem buffer = pzclCreateBuffer(context, OCL_MEM_READ_WRITE, 4096, NULL, NULL);
    size_t work = (size_t)atoi(words[1]);
    int first;
    if (pzclSetKernelArg(kernel, 0, sizeof buffer, &buffer) ||
        pzclEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work, NULL, 0, NULL, NULL) ||
        pzclEnqueueReadBuffer(queue, buffer, 1, 0, sizeof first, &first, 0, NULL, NULL))
        return 1;
    printf("%d\n", first);
    return 0;
}
