#pragma once

#include "ui/tools/create/add_tool.h"

namespace polhode::ui {

/// Adds a body whose size is dragged out from its middle.
class ShapeTool : public AddTool {
    Q_DECLARE_TR_FUNCTIONS(ShapeTool)

public:
    using AddTool::AddTool;

protected:
    Draft draftFor(const Gesture& gesture) const override;

    /// The named body, this wide.
    virtual Body bodyOfWidth(double width) const = 0;
    /// How wide a plain click makes it.
    virtual double clickWidth(double pixelSize) const;
    /// By default its z is the surface's normal.
    virtual Quat orientationOn(const Vec3& normal, bool planar) const;
};

class SphereTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;
    ToolInfo info() const override;

protected:
    Body bodyOfWidth(double width) const override;
    Quat orientationOn(const Vec3& normal, bool planar) const override;
};

class BoxTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;
    ToolInfo info() const override;

protected:
    Body bodyOfWidth(double width) const override;
    Draft draftFor(const Gesture& gesture) const override;
};

class CylinderTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;
    ToolInfo info() const override;

protected:
    Body bodyOfWidth(double width) const override;
    Quat orientationOn(const Vec3& normal, bool planar) const override;
};

class CapsuleTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;
    ToolInfo info() const override;

protected:
    Body bodyOfWidth(double width) const override;
    Quat orientationOn(const Vec3& normal, bool planar) const override;
};

class ConeTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;
    ToolInfo info() const override;

protected:
    Body bodyOfWidth(double width) const override;
};

class EllipsoidTool : public ShapeTool {
public:
    using ShapeTool::ShapeTool;
    ToolInfo info() const override;

protected:
    Body bodyOfWidth(double width) const override;
};

} // namespace polhode::ui
