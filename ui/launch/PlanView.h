#pragma once

#include "core/model/LaunchPlan.h"
#include "ui/widgets/Banner.h"

#include <QTextEdit>

namespace rockyard {

/// A launch's warnings, its flags with their reasons, and its command.
class PlanView : public QWidget {
    Q_OBJECT
public:
    PlanView();

    /// `start` and `end` are the parts of the command that stand around the flags.
    void showPlan(const LaunchPlan& plan, const QStringList& command, const Flag& start, const Flag& end);
    /// In place of a plan.
    void showMessage(Tone tone, const QString& summary, const QString& advice = {}, const QString& detail = {});

private:
    Banner* m_notes = new Banner("planNotes");
    QTextEdit* m_flags = named("planFlags", new QTextEdit);
    QPushButton* m_copy = makeButton("copyCommand", tr("Copy the command"), "copy");
    QString m_command;
};

} // namespace rockyard
