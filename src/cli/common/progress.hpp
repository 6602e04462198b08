#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace reflectdiff::cli {

/// While it lives, work that has taken more than a second shows its stage and time on standard error, if that is a
/// terminal. End it before printing.
class Progress {
public:
    explicit Progress(std::string stage);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// May be called from any thread.
    void set_stage(std::string stage);

private:
    void show_until_done();

    std::mutex mutex_;
    std::condition_variable wake_;
    std::string stage_;
    bool done_ = false;
    std::thread ticker_;
};

}  // namespace reflectdiff::cli
