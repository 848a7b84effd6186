#pragma once

#include "core/model/Recipe.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {

/// Asks for a Python package of the user's own.
class PackageDialog : public FormDialog {
    Q_OBJECT
public:
    /// `add` throws an Error to keep the dialog open.
    PackageDialog(std::function<void(const ComponentChoice&)> add, QWidget* parent);

protected:
    void submit() override;

private:
    std::function<void(const ComponentChoice&)> m_add;
    QLineEdit* m_source = makeLineEdit("packageSource", "https://example.org/my-ops.git");
    QLineEdit* m_version = makeLineEdit("packageVersion", tr("A branch, tag or commit; the default branch if empty"));
    QLineEdit* m_name = makeLineEdit("packageName", tr("Taken from the repository"));
};

} // namespace rockyard
