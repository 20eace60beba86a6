package resolve

func (v *visitor) visitRegistrations() {}
