#include "ui/launch/PlanView.h"

#include "core/base/Quoting.h"

#include <QApplication>
#include <QClipboard>
#include <QScrollBar>

namespace rockyard {

PlanView::PlanView()
{
    m_flags->setAccessibleName(tr("Flags and their reasons"));
    m_flags->setReadOnly(true);
    m_flags->setTabChangesFocus(true);
    m_flags->setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    m_flags->document()->setDocumentMargin(10);
    QHBoxLayout* header = makeRow({makeLabel(tr("What will run"), TextStyle::Strong), nullptr, m_copy});
    makeColumn(this, {header, m_notes, {m_flags, 1}});
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QApplication::clipboard()->setText(m_command);
        m_copy->setText(tr("Copied"));
    });
}

void PlanView::showPlan(const LaunchPlan& plan, const QStringList& command, const Flag& start, const Flag& end)
{
    m_notes->setContent(Tone::Warning, {}, plan.notes.join('\n'), {});
    m_notes->setHidden(plan.notes.isEmpty());
    m_copy->setEnabled(true);
    if (std::exchange(m_command, shellJoin(command)) == m_command) {
        return;
    }
    m_copy->setText(tr("Copy the command"));
    QTextCharFormat code;
    code.setFont(fontOf(TextStyle::Code));
    QTextCharFormat reason;
    reason.setForeground(toneColor(Tone::Muted));
    QTextBlockFormat indented;
    indented.setLeftMargin(14);
    indented.setBottomMargin(5);
    std::vector<Flag> parts{start};
    parts.insert(parts.end(), plan.flags.begin(), plan.flags.end());
    parts.push_back(end);

    const int scrolled = m_flags->verticalScrollBar()->value();
    m_flags->clear();
    QTextCursor cursor(m_flags->document());
    for (const Flag& part : parts) {
        if (!cursor.atStart()) {
            cursor.insertBlock(QTextBlockFormat());
        }
        cursor.insertText(shellJoin(part.arguments), code);
        cursor.insertBlock(indented);
        cursor.insertText(part.reason, reason);
    }
    m_flags->verticalScrollBar()->setValue(scrolled);
}

void PlanView::showMessage(Tone tone, const QString& summary, const QString& advice, const QString& detail)
{
    m_notes->showMessage(tone, summary, advice, detail);
    m_flags->clear();
    m_command.clear();
    m_copy->setEnabled(false);
}

} // namespace rockyard
