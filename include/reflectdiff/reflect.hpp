#pragma once

/// Types, values and editing, for files whose types are known only at run time.
///
///     const reflect::Schema schema = reflect::Schema::load("game.yaml");
///     reflect::Editor editor(Snapshot::load("save.json"), schema);
///     for (const reflect::Value unit : editor.root()["units"])
///         editor.set(unit["hp"], unit["hp"].as<int>() + 10);
///     editor.result().save("save.json");
///
/// A Schema, Type, Value or Change is a handle: it never changes, is cheap to copy, and keeps alive all that it needs.
/// So it may be kept for any time and used from any thread. reflectdiff-reflection(7) is the tour.

#include "reflectdiff/reflect/change.hpp"
#include "reflectdiff/reflect/editor.hpp"
#include "reflectdiff/reflect/literal.hpp"
#include "reflectdiff/reflect/schema.hpp"
#include "reflectdiff/reflect/schema_builder.hpp"
#include "reflectdiff/reflect/type.hpp"
#include "reflectdiff/reflect/value.hpp"
#include "reflectdiff/reflectdiff.hpp"
