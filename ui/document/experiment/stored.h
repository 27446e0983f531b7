#pragma once

// How an experiment's parts hold what they have in common. Things go by name, and numbers are in SI
// units. Readers throw `InputError`, or the JSON library's errors.

#include "physics/core/series.h"
#include "physics/io/json_text.h"
#include "physics/scene/scene.h"

#include <QString>

#include <map>

namespace polhode::ui {

class Document;

/// Null if the scene no longer has it.
Json storedChannel(const Scene& scene, const std::optional<Channel>& channel);
std::optional<Channel> channelIn(const Scene& scene, const Json& json);

Json storedSeries(const Series& series);
Series seriesIn(const Json& json);

/// Null stands for no number, and for one that is not finite.
Json storedNumber(std::optional<double> number);
std::optional<double> numberIn(const Json& json);
std::vector<double> numbersIn(const Json& json, std::size_t count);

using IdsByName = std::map<std::string, Id>;
IdsByName idsByName(const Scene& scene);
Id idNamed(const IdsByName& ids, const Json& name);

/// Throws `InputError` with this cause unless it holds.
void expectStored(bool holds, const char* cause);

/// The scene as a study ran it, with the names and files that its things have now.
Scene namedAsNow(const Document& document, Scene studied);
/// A study stores its whole scene even if that equals the document's, since the scene in the file
/// may later be edited as text.
Json storedScene(const Scene& studied, const QString& file);
/// Its things have the ids of their namesakes in the document.
Scene sceneIn(Document& document, const Json& json);

} // namespace polhode::ui
