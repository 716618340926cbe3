/* NVRTC assumes nothing from types, so -fno-strict-aliasing needs no code: it loads `whole[0]` again. */
void overwrite(int *whole, float *real) {
#pragma acc serial deviceptr(whole, real)
    {
        whole[0] = 1;
        real[0] = 0;
        whole[1] = whole[0];
    }
}
