#pragma acc routine seq
int next_ticket(void) {
    static int last;
    return ++last;
}

#pragma acc routine seq
int twice(int x) { return 2 * x; }

int ticket_from_here(void) {
    int ticket;
#pragma acc serial copyout(ticket)
    ticket = next_ticket();
    return ticket;
}
