#pragma once

#include "core/recipes/Catalog.h"
#include "ui/widgets/FormDialog.h"

#include <QListWidget>
#include <QPlainTextEdit>

namespace rockyard {

/// A component's source, options, variables and patches. For a new one of the user's own, also its kind and name.
class ComponentDialog : public FormDialog {
    Q_OBJECT
public:
    /// It throws an Error to keep the dialog open.
    using Accept = std::function<void(const ComponentChoice&)>;

    /// `entry` gives the defaults, as they are in this recipe.
    ComponentDialog(const CatalogEntry& entry, const ComponentChoice& choice, const QStringList& secrets, Accept accept,
                    QWidget* parent);
    ComponentDialog(const Catalog& catalog, const QStringList& secrets, Accept accept, QWidget* parent);

protected:
    void submit() override;

private:
    struct OptionField {
        EntryOption option;
        QWidget* widget;
        std::function<QString()> value;
    };

    void addCommonFields(const QStringList& secrets, bool isCompiled);
    void showOptions(const CatalogEntry& entry);
    OptionField makeOptionField(const EntryOption& option) const;
    void addPatch(const QString& patch);

    ComponentChoice m_choice;
    Accept m_accept;
    QLineEdit* m_source = makeLineEdit("componentSource", {});
    QLineEdit* m_version = nullptr;
    QLineEdit* m_name = nullptr;
    QComboBox* m_secret = nullptr;
    QPlainTextEdit* m_env = nullptr;
    QCheckBox* m_editable = nullptr;
    QListWidget* m_patches = nullptr;
    int m_optionsRow = 0;
    std::vector<OptionField> m_options;
};

} // namespace rockyard
