#pragma once

#include "core/model/Recipe.h"
#include "ui/widgets/FormDialog.h"

#include <QPlainTextEdit>

namespace rockyard {

/// What a recipe has besides its base and its components.
class RecipeSettingsDialog : public FormDialog {
    Q_OBJECT
public:
    /// `accept` throws an Error to keep the dialog open.
    RecipeSettingsDialog(const Recipe& recipe, std::function<void(const Recipe&)> accept, QWidget* parent);

protected:
    void submit() override;

private:
    const Recipe m_recipe;
    std::function<void(const Recipe&)> m_accept;
    QLineEdit* m_description = makeLineEdit("recipeDescription", tr("Optional"));
    QLineEdit* m_apt = makeLineEdit("recipeApt", tr("None"));
    QPlainTextEdit* m_pip;
    QPlainTextEdit* m_env;
    QPlainTextEdit* m_mirrors;
    QPlainTextEdit* m_requirements;
    QPlainTextEdit* m_copy;
    QLineEdit* m_replaces = makeLineEdit("recipeReplaces", tr("None: ROCm's torch, triton and jax stay as they are"));
    QLineEdit* m_workspace = makeLineEdit("recipeWorkspace", tr("A folder on the host to mount, such as ~/work"));
    QLineEdit* m_ports = makeLineEdit("recipePorts", tr("None"));
    QCheckBox* m_debug = new QCheckBox(tr("Debugging and profiling"));
    QCheckBox* m_rdma = makeCheckBox("recipeRdma", tr("RDMA"));
};

} // namespace rockyard
