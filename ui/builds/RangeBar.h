#pragma once

#include "core/bisect/Bisection.h"

#include <QWidget>

namespace rockyard {

/// A search's versions from the good end to the bad, with those that are still suspects set off, and a mark for each
/// trial.
class RangeBar : public QWidget {
public:
    RangeBar();
    void showBisection(const Bisection& bisection);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Verdict> m_versions; ///< Open for a suspect.
    std::map<std::size_t, Verdict> m_trials;
};

} // namespace rockyard
