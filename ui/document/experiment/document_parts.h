#pragma once

namespace polhode::ui {

class Document;

/// Has the measurements and the kept runs saved with the scene.
void addDocumentParts(Document& document);

} // namespace polhode::ui
