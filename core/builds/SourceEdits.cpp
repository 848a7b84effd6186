#include "core/builds/SourceEdits.h"

#include "core/backends/Scheduler.h"
#include "core/builds/FailureShell.h"
#include "core/builds/Repeats.h"
#include "core/builds/SentFiles.h"
#include "core/files/TextDiff.h"
#include "core/recipes/RecipeEdit.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Validation.h"

#include <QFileInfo>

namespace rockyard {
namespace {

constexpr qsizetype mostEditedBytes = 1'000'000;

/// `line` is one of builds/edits.sh.
void takeEdit(SourceEdits& edits, const QString& line, const std::stop_token& stop)
{
    const QString kind = line.section(' ', 0, 0);
    const QString path = line.section(' ', 3);
    const QByteArray before = QByteArray::fromBase64(line.section(' ', 1, 1).toLatin1());
    const QByteArray after = QByteArray::fromBase64(line.section(' ', 2, 2).toLatin1());
    const QByteArray hunks = diffHunks(before, after, stop);
    if ((hunks.isEmpty() && kind == "changed") || std::ranges::count(edits.files, path, &SourceEdit::path) > 0) {
        return;
    }
    if (kind == "other" || std::max(before.size(), after.size()) > mostEditedBytes || hunks.contains('\0') ||
        !hunks.isValidUtf8()) {
        edits.leftOut << (kind == "new" ? QStringList() : QStringList{path});
        return;
    }
    QString patch = QString("diff --git a/%1 b/%1\n").arg(path);
    patch += kind == "changed" ? QString() : kind + " file mode 100644\n";
    if (!hunks.isEmpty()) {
        const QString end = path.contains(' ') ? "\t" : ""; // It ends a name that has spaces.
        patch += QString("--- %1\n+++ %2\n%3")
                     .arg(kind == "new" ? "/dev/null" : "a/" + path + end,
                          kind == "deleted" ? "/dev/null" : "b/" + path + end, QString::fromUtf8(hunks));
    }
    edits.files.push_back({path, kind == "new", patch});
}

/// The file as it is now, or else the starter or the text that was built.
ListedRecipe recipeToPatch(const Folders& folders, const Job& job, const Catalog& catalog)
{
    const QString path = recipePathOf(job, folders);
    const bool isUnsavedStarter = job.build.recipeFile.startsWith(':') && QFile::exists(job.build.recipeFile);
    if (!QFile::exists(path) && !isUnsavedStarter) {
        return {recipeOf(job, catalog), path, job.build.recipeText};
    }
    ListedRecipe listed = loadRecipe(QFile::exists(path) ? path : job.build.recipeFile, folders, catalog);
    if (listed.recipe.name != job.build.lock.recipe) {
        throw Error(tr("%1 no longer holds the recipe %2.").arg(path, job.build.lock.recipe),
                    tr("Give the recipe its old name again, then save the patch again."));
    }
    return listed;
}

} // namespace

QString SourceEdits::patchOf(const QStringList& paths) const
{
    QString patch;
    for (const SourceEdit& edit : files) {
        patch += paths.contains(edit.path) ? edit.patch : QString();
    }
    return patch;
}

QString patchableComponent(const Job& job)
{
    const int failed = job.diagnosis ? job.diagnosis->step : -1;
    if (failed < 0 || failed >= std::ssize(job.steps)) {
        return {};
    }
    const BuildStep& step = job.steps[failed];
    const LockedComponent* locked = job.build.lock.find(step.component);
    const bool hasSource = step.title == "Compiling " + step.component || step.title == "Preparing " + step.component;
    return hasSource && locked && !locked->source.isEmpty() ? step.component : QString();
}

SourceEdits readSourceEdits(Services& services, const Job& job, const std::stop_token& stop)
{
    requireRecipeName(job.build.lock.recipe); // It is from the host, and goes into a path.
    SourceEdits edits{patchableComponent(job), recipePathOf(job, services.folders)};
    if (edits.component.isEmpty()) {
        throw Error(tr("Job %1 did not fail in a component's source, so there is nothing to patch.").arg(job.id),
                    tr("Edit the recipe itself."));
    }
    static const QRegularExpression unfit(R"([^\w.-])");
    edits.patchPath = QFileInfo(edits.recipePath).path() + '/' +
                      QString("%1-%2.patch").arg(edits.component, job.id.left(15)).replace(unfit, "_");
    const HostSession host = probeHostOnce(services, job.host, stop);
    const QStringList containers{failureContainerName(job.id, Moment::AtFailure),
                                 failureContainerName(job.id, Moment::BeforeStep)};
    const QByteArray output = host.askThroughScript(schedulerOf(job).editsCall(host.facts.requireEngine(), containers),
                                                    tr("read your edits"), stop);
    const QStringList lines = QString::fromUtf8(output).split('\n');
    if (!lines.contains("container")) {
        throw Error(tr("There is no shell at the failure of this build on %1.").arg(job.host),
                    tr("Open one, edit the files in /src, and save the patch while the shell is still open."));
    }
    if (lines.contains("tooMany")) {
        throw Error(tr("Over 250 files of %1 have changed in that shell.").arg(edits.component),
                    tr("Make a patch of that size with git, or give the component another version."));
    }
    for (const QString& line : lines.filter(QRegularExpression(R"(\A(changed|new|deleted|other) \.)"))) {
        takeEdit(edits, line, stop);
    }
    if (edits.files.empty()) {
        throw Error(tr("No text in the source of %1 has been edited in that shell.").arg(edits.component),
                    tr("Edit its files in /src first."), edits.leftOut.join('\n'));
    }
    std::ranges::sort(edits.files, {}, [](const SourceEdit& edit) { return std::pair(edit.isNew, edit.path); });
    return edits;
}

void keepAsPatch(const Folders& folders, const Job& job, const SourceEdits& edits, const QStringList& paths)
{
    const QString patch = edits.patchOf(paths);
    if (patch.toUtf8().size() > mostEditedBytes) {
        throw Error(tr("The patch would be larger than 1 MB."), tr("Leave out some of its files."));
    }
    const Catalog catalog = Catalog::load(folders);
    const ListedRecipe listed = recipeToPatch(folders, job, catalog);
    const bool isFromRecord = !QFile::exists(listed.path);
    const bool wasApproved =
        !awaitsReview(listed) &&
        (!isFromRecord || (wasBuiltFromHere(folders, listed.recipe) && !job.build.recipeIsForeign));
    Recipe recipe = listed.recipe;
    if (Recipe whole = listed.forBuilding(); whole.choiceOf(edits.component).patches.contains(patch)) {
        return; // It was kept from another build, and would not apply twice.
    }
    QStringList& patches = recipe.choiceOf(edits.component).patches;
    patches << QFileInfo(edits.patchPath).fileName();
    patches.removeDuplicates();

    ensureFolder(QFileInfo(edits.patchPath).path());
    writeFile(edits.patchPath, patch.toUtf8());
    if (isFromRecord && !wasApproved) {
        keepReview(edits.recipePath, QString());
    }
    saveRecipe(edits.recipePath, editRecipeText(listed.text, recipe, catalog), listed.path);
    if (wasApproved && findReview(edits.recipePath)) {
        keepReview(edits.recipePath, reviewKeyOf(loadRecipe(edits.recipePath, folders, catalog).forBuilding()));
    }
}

} // namespace rockyard
