#include "core/recipes/Patches.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/recipes/Validation.h"

#include <QDir>

namespace rockyard {
namespace {

bool isDiff(const QString& text)
{
    return text.contains("\n@@ -") || text.contains("diff --git ");
}

} // namespace

PatchForm patchForm(const QString& patch)
{
    if (patch.contains('\n')) {
        return PatchForm::Text;
    }
    return patch.startsWith("https://") || patch.startsWith("http://") ? PatchForm::Url : PatchForm::File;
}

void requirePatch(const QString& patch)
{
    if (patchForm(patch) == PatchForm::Url) {
        requireSource(patch);
    } else if (patch.isEmpty() || (patchForm(patch) == PatchForm::Text && !isDiff(patch))) {
        throw Error(tr("This is not a patch."),
                    tr("Give a URL, a file beside the recipe, or the output of 'git diff'."));
    }
}

QString readPatchFile(const QString& path)
{
    QString patch = readExactText(path);
    // With CRLF in its own headings too, an editor did that. Otherwise it is the patched file's, and must stay.
    static const QRegularExpression savedOnWindows(R"(\n\+\+\+ [^\n]*\r\n)");
    if (patch.contains(savedOnWindows)) {
        patch.replace("\r\n", "\n");
    }
    // Or a recipe could have any file of the user's sent to a host.
    if (!isDiff(patch)) {
        throw Error(tr("%1 is not a patch.").arg(path), tr("Make it with 'git diff' or 'diff -u'."));
    }
    return patch;
}

QStringList patchFilesOf(const Recipe& recipe, const QString& folder)
{
    QStringList patches = recipe.rocm.patches;
    for (const ComponentChoice& choice : recipe.components) {
        patches << choice.patches;
    }
    patches.removeIf([](const QString& patch) { return patchForm(patch) != PatchForm::File; });
    for (QString& patch : patches) {
        patch = QDir(folder).filePath(expandHome(patch, QDir::homePath()));
    }
    return patches;
}

Recipe withPatchFilesRead(Recipe recipe, const QString& folder)
{
    const auto read = [&](ComponentChoice& choice) {
        for (QString& patch : choice.patches) {
            if (patchForm(patch) == PatchForm::File) {
                patch = readPatchFile(QDir(folder).filePath(expandHome(patch, QDir::homePath())));
            }
            if (patchForm(patch) == PatchForm::Text && !patch.endsWith('\n')) {
                patch += '\n';
            }
        }
    };
    read(recipe.rocm);
    std::ranges::for_each(recipe.components, read);
    return recipe;
}

} // namespace rockyard
