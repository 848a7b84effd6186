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
void requireChoice(const ComponentChoice& choice, const Catalog& catalog);
void requireRecipe(const Recipe& recipe, const Catalog& catalog);

/// Any other source is a git repository.
bool isArchive(const QString& url);
bool isWholeCommit(const QString& version);

} // namespace rockyard
