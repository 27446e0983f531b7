#pragma once

#include "ui/tools/create/create_tool.h"
#include "ui/tools/create/span.h"

namespace polhode::ui {

/// Places one type of instrument, by a click or by a drag from its first point to its second.
class InstrumentTool : public CreateTool {
    Q_DECLARE_TR_FUNCTIONS(InstrumentTool)
public:
    InstrumentTool(Document& document, SceneView& view, InstrumentType type)
        : CreateTool(document, view), type_(type) {}

    ToolInfo info() const override;
    void press(const Pointer& pointer) override;
    void hover(const QPointF& position) override;

private:
    Draft draftAt(const Pointer& pointer) const override;
    Span spanOfDrag(const Frame& frame, const Pointer& pointer) const;
    Draft draftOfClick(Instrument instrument, const Frame& frame, const Pointer& pointer) const;
    std::optional<SpanEnd> endAt(const Frame& frame, const QPointF& pixel) const;

    InstrumentType type_;
    std::optional<SpanEnd> held_;
};

} // namespace polhode::ui
