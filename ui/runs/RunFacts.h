#pragma once

#include "core/model/Job.h"
#include "ui/runs/UsePlot.h"
#include "ui/widgets/Controls.h"

#include <QFormLayout>

namespace rockyard {

/// What a run was given, and what it has used.
class RunFacts : public QWidget {
    Q_OBJECT
public:
    RunFacts();
    void showJob(const Job& job);

private:
    QLabel* m_use = makeParagraph({}, TextStyle::Muted);
    UsePlot* m_plot = named("usePlot", new UsePlot);
    QFormLayout* m_form = new QFormLayout;
    std::vector<QLabel*> m_values;
};

} // namespace rockyard
