/* Each comment lists what `gangway explain --json` must say of its line. */
void opaque(double *);
struct grid { double *cells; int n; };

void obstacles(int n, double *a, double *b, int *index, double *work, double **rows) {
    double t[4], last = 0, running = 0;
#pragma acc kernels
    {
        for (int i = 1; i < n; i++) // loop i: sequential.* \[write a\[i\]@10 read a\[i - 1\]@10\] no clause helps
            a[i] = a[i - 1] + 1;
        for (int i = 0; i < n; i++) // loop i: sequential.*acc loop independent'; if they may, also put '#pragma acc atomic update' before line 12
            a[index[i]] += b[i];
        for (int i = 0; i < n; i++) // loop i: sequential.*same element, give it '#pragma acc loop independent'
            a[index[i]] = b[i];
        for (int i = 0; i < n; i++) { // loop i: sequential.*'#pragma acc loop private\(t\)'
            if (a[i] > 0) t[0] = a[i], t[1] = b[i];
            if (a[i] > 0) b[i] = t[0] * t[1];
        }
        for (int i = 0; i < n; i++) { // loop i: sequential.*'#pragma acc loop private\(work\[0:N\]\)'
            for (int k = 0; k < 8; k++) // loop k: independent
                work[k] = a[i] + k;
            a[i] = work[3] + work[5];
        }
        for (int i = 0; i < n; i++) { // loop i: sequential: 'running' carries.* \[write running@26 read running@25\] no clause helps
            b[i] = running;
            running += a[i];
        }
        for (int i = 0; i < n; i++) { // loop i: sequential.*'#pragma acc loop private\(last\)'
            if (a[i] > 0)
                last = a[i];
            b[i] = last;
        }
        for (int i = 0; i < n; i++) // loop i: sequential: it can be left early, at line 35 no clause helps
            if (a[i] < 0)
                break;
        for (int i = 1; i < n; i++) // loop i: sequential.*the last write wins
            a[i] = 1, a[i - 1] = 2;
    }
#pragma acc parallel
    for (int i = 0; i < n; i++) // loop i: sequential: it has no 'loop' directive .*put '#pragma acc loop' before it
        _Pragma("acc loop") for (int j = 0; j < n; j++) a[i * n + j] = i;
#pragma acc parallel loop
    for (int i = 1; i < n; i++) // warning loop i: marked as parallel but runs sequentially.* \[write a\[i\]@44 read a\[i - 1\]@44\]
        a[i] = a[i - 1];
}

double variables(int n, double *in, double *out, double *gathered, int *index, double *device, struct grid g) {
    double table[8] = {0}, scale = 2, sum = 0, lost = 0, t;
#pragma acc data copyin(in[0:n])
#pragma acc parallel loop reduction(+:sum) copyout(out[0:n]) deviceptr(device) // variable in: present \(by 'copyin' at line 49\) // variable out: copyout \(by a clause here\) // variable table: implicit copyin.*only read // variable index\[0:n\]: implicit copyin // variable sum: implicit copy .*reduced // variable scale: firstprivate // variable t: private // variable device: a device address // variable gathered: must be present.*add 'copyin\(gathered\[0:N\]\)' // variable g.cells: attached // region: parallel region in 'variables' to 55
    for (int i = 0; i < n; i++) { // loop i: independent \(its directive says so\) // loop i on cpu: shared among threads // loop i on gpu: gang vector
        t = scale * in[i] + table[i % 8] + gathered[index[i]] + device[i] + g.cells[i];
        out[i] = t;
        sum += t;
    }
#pragma acc serial // variable lost: firstprivate.*the host does not see
    lost += 1;
#pragma acc parallel loop device_type(nvidia) seq
    for (int i = 0; i < n; i++) // loop i on nvidia: sequential: it has a 'seq' clause // loop i on cpu: shared among threads
        out[i] = 0;
    return sum + lost;
}
