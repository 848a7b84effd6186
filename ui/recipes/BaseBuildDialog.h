#pragma once

#include "core/model/Recipe.h"
#include "ui/widgets/FormDialog.h"

#include <QPlainTextEdit>

namespace rockyard {

/// The user's own Dockerfile as a recipe's base.
class BaseBuildDialog : public FormDialog {
    Q_OBJECT
public:
    /// `accept` throws an Error to keep the dialog open.
    BaseBuildDialog(const BaseBuild& base, std::function<void(const BaseBuild&)> accept, QWidget* parent);

protected:
    void submit() override;

private:
    std::function<void(const BaseBuild&)> m_accept;
    QLineEdit* m_dockerfile = makeLineEdit("baseDockerfile", tr("A file of this computer"));
    QLineEdit* m_context = makeLineEdit("baseContext", tr("The Dockerfile's folder"));
    QLineEdit* m_target = makeLineEdit("baseTarget", tr("Its last stage"));
    QPlainTextEdit* m_args;
};

} // namespace rockyard
