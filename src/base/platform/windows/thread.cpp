#include "base/platform/thread.hpp"

#include <cerrno>
#include <process.h>
#ifdef __MINGW32__
#include <cxxabi.h>
#endif

#include "base/platform/windows/calls.hpp"

namespace reflectdiff::platform {
namespace {

unsigned WINAPI do_work(void* work) {
    (*static_cast<std::function<void()>*>(work))();
    return 0;
}

}  // namespace

Thread::Thread(std::function<void()> work)
    : work_(std::make_unique<std::function<void()>>(std::move(work))),
      thread_(::_beginthreadex(nullptr, thread_stack_bytes, do_work, work_.get(), STACK_SIZE_PARAM_IS_A_RESERVATION,
                               nullptr)) {
    if (thread_ == 0) throw std::system_error(errno, std::generic_category());
}

Thread::~Thread() {
    if (work_) ::WaitForSingleObject(native(OpenFile(std::bit_cast<Handle>(thread_)).handle()), INFINITE);
}

#ifdef __MINGW32__
void destroy_at_thread_exit(void (*destroy)(void*), void* object) {
    abi::__cxa_thread_atexit(destroy, object, nullptr);
}
#endif

}  // namespace reflectdiff::platform
