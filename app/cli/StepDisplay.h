#pragma once

#include "core/model/Job.h"

#include <set>

namespace rockyard::cli {

/// A build's progress on a terminal: a lasting line for each step that has ended, and below them what is at work.
class StepDisplay {
public:
    /// Whether standard error can show it.
    static bool isPossible();

    explicit StepDisplay(std::vector<Job> history) : m_history(std::move(history)) {}
    void show(const Job& job);
    /// Removes the lines that would be redrawn, so that others can follow.
    void clear();

private:
    std::vector<Job> m_history;
    std::set<std::size_t> m_printed;
    qsizetype m_liveLines = 0;
};

} // namespace rockyard::cli
