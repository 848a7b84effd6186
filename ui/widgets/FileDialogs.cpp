#include "ui/widgets/FileDialogs.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Icons.h"

#include <QAbstractFileIconProvider>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QToolButton>
#include <QTreeView>

namespace rockyard {
namespace {

class FileIcons : public QAbstractFileIconProvider {
public:
    QIcon icon(IconType type) const override { return themedIcon(type == File ? "file" : "folder", Tone::Muted); }
    QIcon icon(const QFileInfo& file) const override { return icon(file.isDir() ? Folder : File); }
};

// Where the desktop has no dialog of its own, Qt's gets our look.
void dressFileDialog(QFileDialog* dialog)
{
    static FileIcons icons;
    auto* buttons = dialog->findChild<QDialogButtonBox*>();
    if (!buttons) {
        return;
    }
    dialog->setIconProvider(&icons);
    dialog->setSizeGripEnabled(false);
    dialog->layout()->setContentsMargins(16, 16, 16, 16);
    dialog->resize(dialog->fontMetrics().averageCharWidth() * 116, dialog->fontMetrics().height() * 32);
    const QMap<QString, QString> tools{
        {"backButton", "left"}, {"forwardButton", "right"}, {"toParentButton", "up"}, {"newFolderButton", "add"}};
    for (QToolButton* tool : dialog->findChildren<QToolButton*>(Qt::FindDirectChildrenOnly)) {
        tool->setVisible(tools.contains(tool->objectName()));
        tool->setIcon(themedIcon(tools.value(tool->objectName(), "add")));
    }
    for (const char* unused : {"fileTypeLabel", "fileTypeCombo"}) {
        dialog->findChild<QWidget*>(unused)->hide();
    }
    for (QAbstractButton* button : buttons->buttons()) {
        restyle(button, "role", buttons->buttonRole(button) == QDialogButtonBox::AcceptRole ? "primary" : "");
    }
    dialog->setViewMode(QFileDialog::Detail);
    dialog->setLabelText(QFileDialog::LookIn, QFileDialog::tr("Folder"));
    dialog->setLabelText(QFileDialog::FileName, QFileDialog::tr("Name"));
    QHeaderView* columns = dialog->findChild<QTreeView*>("treeView")->header();
    constexpr int typeColumn = 2;
    columns->hideSection(typeColumn);
    columns->setStretchLastSection(false);
    columns->setSectionResizeMode(QHeaderView::ResizeToContents);
    columns->setSectionResizeMode(0, QHeaderView::Stretch);
    dialog->findChild<QSplitter*>()->setSizes({dialog->width() / 5, dialog->width() * 7 / 10});
    dialog->findChild<QAbstractItemView*>("sidebar")->setIconSize({16, 16});
    buttons->setOrientation(Qt::Horizontal);
}

void openFileDialog(QFileDialog* dialog, QFileDialog::FileMode mode, const std::function<void(const QString&)>& chosen)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    dialog->setOption(QFileDialog::ShowDirsOnly, mode == QFileDialog::Directory);
    dressFileDialog(dialog);
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog->parent(), chosen);
    dialog->open();
}

} // namespace

void chooseFile(QWidget* parent, const QString& title, QFileDialog::AcceptMode mode, const QString& startAt,
                const std::function<void(const QString&)>& chosen)
{
    auto* dialog = new QFileDialog(parent, title, startAt);
    dialog->setAcceptMode(mode);
    openFileDialog(dialog, mode == QFileDialog::AcceptOpen ? QFileDialog::ExistingFile : QFileDialog::AnyFile, chosen);
}

void chooseFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen)
{
    openFileDialog(new QFileDialog(parent, title), QFileDialog::Directory, chosen);
}

} // namespace rockyard
