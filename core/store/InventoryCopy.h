#pragma once

#include "core/store/SqlSession.h"

/// The hosts, profiles and settings exist nowhere else, so a file beside the database has them too. Both functions are
/// called within a transaction, which keeps other writers out.
namespace rockyard {

/// A copy that can't be written stops nothing.
void writeInventoryCopy(SqlSession& sql, const QString& path);
/// Into a new database. False if there is no copy that can be read.
bool restoreInventoryCopy(SqlSession& sql, const QString& path);

} // namespace rockyard
