#include "base/platform/thread.hpp"

#include <bit>
#include <pthread.h>
#include <system_error>

namespace reflectdiff::platform {

Thread::Thread(std::function<void()> work) : work_(std::make_unique<std::function<void()>>(std::move(work))) {
    const auto start = [](void* its_work) -> void* {
        (*static_cast<std::function<void()>*>(its_work))();
        return nullptr;
    };
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    std::size_t usual_bytes = 0;
    ::pthread_attr_getstacksize(&attributes, &usual_bytes);
    if (usual_bytes < thread_stack_bytes) ::pthread_attr_setstacksize(&attributes, thread_stack_bytes);
    pthread_t thread{};
    const int failure = ::pthread_create(&thread, &attributes, start, work_.get());
    ::pthread_attr_destroy(&attributes);
    if (failure != 0) throw std::system_error(failure, std::generic_category());
    thread_ = std::bit_cast<std::uintptr_t>(thread);
}

Thread::~Thread() {
    if (work_) ::pthread_join(std::bit_cast<pthread_t>(thread_), nullptr);
}

}  // namespace reflectdiff::platform
