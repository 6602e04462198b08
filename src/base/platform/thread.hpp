#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace reflectdiff::platform {

/// What a file of the deepest nesting may need. By default a new thread gets 512 kB on macOS, and 1 MB on Windows.
inline constexpr std::size_t thread_stack_bytes = std::size_t{8} << 20;

/// A thread with such a stack. Destroying it waits for its work to end.
class Thread {
public:
    /// `work` must not throw.
    explicit Thread(std::function<void()> work);
    Thread(Thread&& other) noexcept = default;
    ~Thread();

private:
    std::unique_ptr<std::function<void()>> work_;  ///< Null once moved from.
    std::uintptr_t thread_ = 0;
};

#if defined(__MINGW32__)
void destroy_at_thread_exit(void (*destroy)(void*), void* object);
#endif

/// The calling thread's own T, which is destroyed when that thread ends.
template <class T>
[[nodiscard]] T& thread_instance() {
#if defined(__MINGW32__)
    // MinGW frees a thread's variables before it runs their destructors (GCC bug 83562), so this one is on the heap.
    thread_local T* instance = nullptr;
    if (!instance) destroy_at_thread_exit([](void* object) { delete static_cast<T*>(object); }, instance = new T);
    return *instance;
#else
    thread_local T instance;
    return instance;
#endif
}

}  // namespace reflectdiff::platform
