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
/// Any other source is a git repository.
bool isArchive(const QString& url);
bool isWholeCommit(const QString& version);

} // namespace rockyard
