#pragma once

#include "ui/widgets/Banner.h"

#include <QDialog>
#include <QFormLayout>

namespace rockyard {

/// A dialog of labelled fields. It stays open, with all that was typed, while submit throws.
class FormDialog : public QDialog {
    Q_OBJECT
public:
    FormDialog(const QString& title, const QString& verb, QWidget* parent);

protected:
    QFormLayout* form() const { return m_form; }
    virtual void submit() = 0;

private:
    QFormLayout* m_form = new QFormLayout;
    Banner* m_problem = new Banner("formProblem");
};

/// Asks before something is lost. Returns at once, and calls back only if the user goes ahead.
void confirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& confirmed);

} // namespace rockyard
