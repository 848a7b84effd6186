#include "ui/recipes/PackageDialog.h"

namespace rockyard {

PackageDialog::PackageDialog(std::function<void(const ComponentChoice&)> add, QWidget* parent)
    : FormDialog(tr("Add a Python package from git"), tr("Add package"), parent), m_add(std::move(add))
{
    form()->addRow(tr("Repository"), m_source);
    form()->addRow(tr("Version"), m_version);
    form()->addRow(tr("Name"), m_name);
    m_source->setFocus();
}

void PackageDialog::submit()
{
    const QString source = m_source->text().trimmed();
    if (source.isEmpty()) {
        throw Error(tr("The repository is missing."), tr("Give the URL that you would clone."));
    }
    QString name = m_name->text().trimmed();
    if (name.isEmpty()) {
        name = source.section('/', -1, -1, QString::SectionSkipEmpty).section(".git", 0, 0);
    }
    m_add({name, "python-git", m_version->text().trimmed(), source});
}

} // namespace rockyard
