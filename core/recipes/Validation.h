#pragma once

#include "core/recipes/Catalog.h"

/// Each throws an Error unless its value is fit for a recipe. Files and the window both go through these.
namespace rockyard {

void refuseCredentials(const QString& text);
void requireRecipeName(const QString& name);
void requireComponentName(const QString& name);
void requireTarget(const QString& target);
void requireVersion(const QString& version);
void requireSource(const QString& url);
/// A component's may also be a folder of this computer, or a repository behind SSH.
void requireComponentSource(const QString& source);
void requireLocalPath(const QString& path);
void requireCopy(const QString& path, const QString& place);
void requireStageName(const QString& name);
void requireAptPackage(const QString& package);
void requirePipRequirement(const QString& requirement);
void requireVariable(const QString& name, const QString& value);
void requireWorkspace(const QString& path);
void requireWorkdir(const QString& path);
void requirePort(const QString& port);
void requireDistribution(const QString& name);
void requireMirror(const QString& start, const QString& mirror);
void requireFeature(const QString& feature);
/// Refuses the name that ROCm has.
void requireOwnName(const QString& componentName);
void requireChoice(const ComponentChoice& choice, const Catalog& catalog);
void requireListedSecret(const ComponentChoice& choice, const Recipe& recipe);
void requireRecipe(const Recipe& recipe, const Catalog& catalog);

/// "ROCm's math libraries" for math.
QString featureName(const QString& feature);
/// A path of this computer: it starts with a slash, a dot or a tilde.
bool isLocalSource(const QString& source);
/// ssh://host/path or user@host:path.
bool isSshSource(const QString& source);
/// Any other URL is a git repository.
bool isArchive(const QString& url);
bool isWholeCommit(const QString& version);

} // namespace rockyard
