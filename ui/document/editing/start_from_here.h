#pragma once

namespace polhode::ui {

class Document;

/// Makes the state on show the scene, as one undo step, and resets.
void startFromHere(Document& document);

} // namespace polhode::ui
