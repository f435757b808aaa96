#pragma once

#include <cstddef>
#include <functional>

namespace grader::inline base {

// What to do with a task's result. Returns whether to go on.
using Delivery = std::function<bool()>;
// Work for any thread.
using Task = std::function<Delivery()>;

// Runs tasks on `jobs` threads, the caller's among them, and makes their deliveries in the order
// of the tasks, so that the outcome does not depend on `jobs`. `next` gives an empty Task at the
// end. Calls to `next` and deliveries never overlap, but `next` runs ahead of them. After a
// delivery returns false, no other is made. A task's exception is rethrown when its turn comes.
// The workers share the caller's ThreadInterrupt. Throws Interrupted.
void run_in_order(int jobs, const std::function<Task()>& next);

// Calls `work` with each index below `count`, on `jobs` threads.
void run_each(int jobs, size_t count, const std::function<void(size_t)>& work);

// Whether this thread is one of several that work for the functions above.
bool has_fellow_workers();

// The number of cores that this process may use.
int available_cores();

}  // namespace grader::inline base
