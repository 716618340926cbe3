/* The older name of acc_callback.h. */
#include "acc_callback.h"
